package pagedyno.kernel.bytes;

import jdk.incubator.vector.VectorOperators;

/** {@link Spans} in two vectors of 128 bits, which is all that most ARM processors have. */
final class NarrowSpans extends VectorSpans {
    private static int equal(byte[] bytes, int at, int value) {
        return (int) sixteen(bytes, at).eq((byte) value).toLong();
    }

    @Override
    public int nonZeros(byte[] bytes, int at) {
        return ~(equal(bytes, at, 0) | equal(bytes, at + 16, 0) << 16);
    }

    @Override
    public int nonFulls(byte[] bytes, int at) {
        return ~(equal(bytes, at, -1) | equal(bytes, at + 16, -1) << 16);
    }

    @Override
    public int tops(byte[] bytes, int at) {
        return (int) (sixteen(bytes, at).lt((byte) 0).toLong()
                | sixteen(bytes, at + 16).lt((byte) 0).toLong() << 16);
    }

    @Override
    public int letters(byte[] bytes, int at) {
        return letters(sixteen(bytes, at)) + letters(sixteen(bytes, at + 16));
    }

    @Override
    public void xor(byte[] bytes, int a, int b, int to) {
        sixteen(bytes, a).lanewise(VectorOperators.XOR, sixteen(bytes, b)).intoArray(bytes, to);
        sixteen(bytes, a + 16)
                .lanewise(VectorOperators.XOR, sixteen(bytes, b + 16))
                .intoArray(bytes, to + 16);
    }

    @Override
    public int equalPrefix(byte[] bytes, int a, int b) {
        return Long.numberOfTrailingZeros(
                ~(sixteen(bytes, a).eq(sixteen(bytes, b)).toLong()
                        | sixteen(bytes, a + 16).eq(sixteen(bytes, b + 16)).toLong() << 16));
    }

    @Override
    public void copy(byte[] source, int from, byte[] target, int to) {
        sixteen(source, from).intoArray(target, to);
        sixteen(source, from + 16).intoArray(target, to + 16);
    }

    @Override
    int eightLowZeros(byte[] bytes, int at) {
        return fourLowZeros(bytes, at) | fourLowZeros(bytes, at + 16) << 4;
    }

    private static int fourLowZeros(byte[] bytes, int at) {
        return (int) sixteen(bytes, at).reinterpretAsInts().and(0xFF).eq(0).toLong();
    }
}
