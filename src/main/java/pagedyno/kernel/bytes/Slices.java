package pagedyno.kernel.bytes;

import java.util.Objects;

/** The argument checks that let a hot loop, or native code, trust its offsets. */
public final class Slices {
    /** Leaves room for any format's growth within an {@code int}. */
    public static final int MAX_LENGTH = 1 << 30;

    private Slices() {}

    public static void check(
            byte[] source, int sourceOffset, int sourceLength, byte[] target, int targetOffset, int targetLength) {
        Objects.checkFromIndexSize(sourceOffset, sourceLength, source.length);
        Objects.checkFromIndexSize(targetOffset, targetLength, target.length);
    }

    public static int checkLength(int length) {
        if (length < 0 || length > MAX_LENGTH) {
            throw new IndexOutOfBoundsException("a block holds 0 to " + MAX_LENGTH + " bytes, not " + length);
        }
        return length;
    }
}
