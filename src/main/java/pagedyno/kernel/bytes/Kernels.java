package pagedyno.kernel.bytes;

/** The loops that have a Vector API form. The scalar form is the reference, and needs no incubator module. */
public interface Kernels {
    /** How far past its last word {@link #multiplyWords} may read, and past its count it may write. */
    int OVERRUN = 64;

    /** Returns the largest unsigned byte in a range, or 0. */
    int max(byte[] bytes, int from, int to);

    /** Returns the first index in a range whose unsigned byte reaches the bar, or {@code to}. */
    int firstAtLeast(byte[] bytes, int from, int to, int bar);

    /** Returns the first index in a range that holds the value, or {@code to}. */
    int indexOf(short[] values, int from, int to, short value);

    /** Stores for each of the first positions the top bits of its 32-bit word times the multiplier. */
    void multiplyWords(byte[] bytes, int count, int multiplier, int bits, int[] products);

    /** Names the instructions that run, such as {@code scalar} or {@code avx2}. */
    String path();

    static Kernels scalar() {
        return new ScalarKernels();
    }

    /** Fails rather than falls back, so that a benchmark row is what it says. */
    static Kernels vector() {
        if (!hasVectors()) {
            throw new UnsupportedOperationException("the Vector API needs --add-modules jdk.incubator.vector");
        }
        return VectorKernels.create();
    }

    static boolean hasVectors() {
        return ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent();
    }
}
