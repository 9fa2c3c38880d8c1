package pagedyno.kernel.bytes;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/** {@link Kernels} in the Vector API. */
final class VectorKernels extends ScalarKernels {
    private static final VectorSpecies<Byte> BYTES =
            ByteVector.SPECIES_PREFERRED.length() > OVERRUN ? ByteVector.SPECIES_512 : ByteVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Short> SHORTS = BYTES.withLanes(short.class);
    private static final int LANES = BYTES.length();

    /** Puts bytes k to k + 3 into word k. */
    private static final VectorShuffle<Byte> OVERLAPPING_WORDS =
            VectorShuffle.fromOp(BYTES, lane -> lane / 4 + lane % 4);

    /** Returns the interface, so that verifying a caller does not load this class. */
    static Kernels create() {
        return new VectorKernels();
    }

    @Override
    public int max(byte[] bytes, int from, int to) {
        if (to - from < LANES) {
            return super.max(bytes, from, to);
        }
        // Bytes may be seen twice, so the last vector overlaps the others, and there is no scalar tail.
        ByteVector max = signed(bytes, to - LANES);
        for (int at = from; at < to - LANES; at += LANES) {
            max = max.max(signed(bytes, at));
        }
        return max.reduceLanes(VectorOperators.MAX) + 128;
    }

    /** Loads unsigned bytes, moved so that a signed comparison orders them. */
    private static ByteVector signed(byte[] bytes, int at) {
        return ByteVector.fromArray(BYTES, bytes, at).lanewise(VectorOperators.XOR, Byte.MIN_VALUE);
    }

    @Override
    public int firstAtLeast(byte[] bytes, int from, int to, int bar) {
        int at = from;
        for (; at <= to - LANES; at += LANES) {
            VectorMask<Byte> reached = signed(bytes, at).compare(VectorOperators.GE, (byte) (bar - 128));
            if (reached.anyTrue()) {
                return at + reached.firstTrue();
            }
        }
        return super.firstAtLeast(bytes, at, to, bar);
    }

    @Override
    public int indexOf(short[] values, int from, int to, short value) {
        int at = from;
        for (; at <= to - SHORTS.length(); at += SHORTS.length()) {
            if (ShortVector.fromArray(SHORTS, values, at).eq(value).anyTrue()) {
                break;
            }
        }
        return super.indexOf(values, at, to, value);
    }

    @Override
    public void multiplyWords(byte[] bytes, int count, int multiplier, int bits, int[] products) {
        for (int at = 0; at < count; at += LANES / Integer.BYTES) {
            ByteVector.fromArray(BYTES, bytes, at)
                    .rearrange(OVERLAPPING_WORDS)
                    .reinterpretAsInts()
                    .mul(multiplier)
                    .lanewise(VectorOperators.LSHR, Integer.SIZE - bits)
                    .intoArray(products, at);
        }
    }

    @Override
    public String path() {
        return Processor.nameOf(LANES);
    }
}
