package pagedyno.kernel.bytes;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** {@link Spans} in the Vector API. */
class VectorSpans implements Spans {
    private static final VectorSpecies<Byte> SIXTEEN = ByteVector.SPECIES_128;
    private static final VectorSpecies<Byte> THIRTY_TWO = ByteVector.SPECIES_256;

    /** Returns the interface, so that verifying a caller does not load this one. */
    static Spans create() {
        return Processor.VECTOR_BYTES >= THIRTY_TWO.length() ? new VectorSpans() : new NarrowSpans();
    }

    static int widestBytes() {
        return ByteVector.SPECIES_PREFERRED.length();
    }

    static ByteVector sixteen(byte[] bytes, int at) {
        return ByteVector.fromArray(SIXTEEN, bytes, at);
    }

    @Override
    public int equalOf16(byte[] bytes, int a, int b) {
        return sixteen(bytes, a).eq(sixteen(bytes, b)).trueCount();
    }

    @Override
    public int nonZeros(byte[] bytes, int at) {
        return ~(int) ByteVector.fromArray(THIRTY_TWO, bytes, at).eq((byte) 0).toLong();
    }

    @Override
    public int nonFulls(byte[] bytes, int at) {
        return ~(int) ByteVector.fromArray(THIRTY_TWO, bytes, at).eq((byte) -1).toLong();
    }

    @Override
    public int tops(byte[] bytes, int at) {
        return (int) ByteVector.fromArray(THIRTY_TWO, bytes, at).lt((byte) 0).toLong();
    }

    @Override
    public int letters(byte[] bytes, int at) {
        return letters(ByteVector.fromArray(THIRTY_TWO, bytes, at));
    }

    /** Moves {@code a} to the lowest signed value, so that one comparison tests both ends. */
    static int letters(ByteVector bytes) {
        return bytes.add((byte) (128 - 'a')).lt((byte) (26 - 128)).trueCount();
    }

    @Override
    public void xor(byte[] bytes, int a, int b, int to) {
        ByteVector.fromArray(THIRTY_TWO, bytes, a)
                .lanewise(VectorOperators.XOR, ByteVector.fromArray(THIRTY_TWO, bytes, b))
                .intoArray(bytes, to);
    }

    @Override
    public int equalPrefix(byte[] bytes, int a, int b) {
        return Long.numberOfTrailingZeros(~ByteVector.fromArray(THIRTY_TWO, bytes, a)
                .eq(ByteVector.fromArray(THIRTY_TWO, bytes, b))
                .toLong());
    }

    @Override
    public void copy(byte[] source, int from, byte[] target, int to) {
        ByteVector.fromArray(THIRTY_TWO, source, from).intoArray(target, to);
    }

    private static IntVector ints(byte[] bytes, int at) {
        return ByteVector.fromArray(THIRTY_TWO, bytes, at).reinterpretAsInts();
    }

    @Override
    public int lowZeros(byte[] bytes, int at) {
        return eightLowZeros(bytes, at)
                | eightLowZeros(bytes, at + 32) << 8
                | eightLowZeros(bytes, at + 64) << 16
                | eightLowZeros(bytes, at + 96) << 24;
    }

    int eightLowZeros(byte[] bytes, int at) {
        return (int) ints(bytes, at).and(0xFF).eq(0).toLong();
    }
}
