package pagedyno.kernel.bytes;

import java.lang.foreign.MemorySegment;
import java.util.Objects;

/** The argument checks that let a hot loop, or native code, trust its offsets. */
public final class Slices {
    /** Leaves room for any format's growth within an {@code int}. */
    public static final int MAX_LENGTH = 1 << 30;

    private Slices() {}

    @SuppressWarnings("ReferenceEquality") // Only one array can overlap itself.
    public static void check(
            byte[] source, int sourceOffset, int sourceLength, byte[] target, int targetOffset, int targetLength) {
        Objects.checkFromIndexSize(sourceOffset, sourceLength, source.length);
        Objects.checkFromIndexSize(targetOffset, targetLength, target.length);
        if (source == target
                && Math.max(sourceOffset, targetOffset)
                        < Math.min(sourceOffset + sourceLength, targetOffset + targetLength)) {
            throw new IllegalArgumentException("the source and the target overlap");
        }
    }

    public static int checkLength(long length) {
        if (length < 0 || length > MAX_LENGTH) {
            throw new IndexOutOfBoundsException("a block holds 0 to " + MAX_LENGTH + " bytes, not " + length);
        }
        return (int) length;
    }

    /** A compressed block may be longer than {@link #MAX_LENGTH}, but it fits an array. */
    public static int sourceLength(MemorySegment source) {
        checkUsable(source, "source");
        if (source.byteSize() > MAX_LENGTH + MAX_LENGTH / 2) {
            throw new IndexOutOfBoundsException("a source of " + source.byteSize() + " bytes is too long for a block");
        }
        return (int) source.byteSize();
    }

    public static void checkTarget(MemorySegment target, int room) {
        checkUsable(target, "target");
        if (target.isReadOnly()) {
            throw new IllegalArgumentException("the target is read-only");
        }
        if (target.byteSize() < room) {
            throw new IndexOutOfBoundsException("the target has " + target.byteSize() + " bytes, and needs " + room);
        }
    }

    private static void checkUsable(MemorySegment segment, String role) {
        if (!segment.scope().isAlive()) {
            throw new IllegalStateException("the " + role + " is closed");
        }
        if (!segment.isAccessibleBy(Thread.currentThread())) {
            throw new WrongThreadException("the " + role + " is confined to another thread");
        }
    }
}
