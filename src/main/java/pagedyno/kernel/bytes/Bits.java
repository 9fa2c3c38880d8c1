package pagedyno.kernel.bytes;

/** Arithmetic that stands in for a branch, where the data would make that a coin toss for the processor. */
public final class Bits {
    /** 2^64 over the golden ratio. The top bits of a product with it depend on every bit of the other factor. */
    public static final long GOLDEN = 0x9E3779B97F4A7C15L;

    /** Knuth's multiplier for an {@code int}: a prime near 2^32 over the golden ratio. */
    public static final int GOLDEN_INT = 0x9E3779B1;

    private Bits() {}

    /** Returns 1 or 0. The difference of the two must fit an {@code int}. */
    public static int isLess(int a, int b) {
        return (a - b) >>> 31;
    }

    /** Returns 1 or 0. */
    public static int nonZero(long value) {
        return (int) ((value | -value) >>> 63);
    }

    /** The bits that an unsigned value needs. */
    public static int width(long value) {
        return Long.SIZE - Long.numberOfLeadingZeros(value);
    }

    /** Has so many low bits set: up to 63. */
    public static long low(int count) {
        return (1L << count) - 1;
    }

    /** Maps 0, -1, 1, -2... to 0, 1, 2, 3... */
    public static long zigzag(long value) {
        return value << 1 ^ value >> 63;
    }

    public static long unzigzag(long value) {
        return value >>> 1 ^ -(value & 1);
    }
}
