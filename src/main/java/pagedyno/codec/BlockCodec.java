package pagedyno.codec;

import java.lang.foreign.MemorySegment;
import java.util.function.Supplier;

/**
 * Compresses one block at a time, between arrays or memory segments that the caller owns.
 *
 * <p>An instance owns its scratch space and serves one thread at a time; {@link #threadSafe} makes one that serves many.
 * It keeps nothing from one block to the next, gives the same bytes for the same input, and touches nothing outside the
 * slices that it is given.
 *
 * <p>pagedyno's own codecs take blocks of up to 1 GiB, PostgreSQL's limit for a value. They throw {@link
 * IllegalArgumentException} where the two array slices of a call overlap, and {@link
 * java.util.ConcurrentModificationException} where a second thread would disturb a call.
 */
public interface BlockCodec {
    /** What {@link #compress} returns where the codec gives up on a block, as pglz does when it saves too little. */
    int REFUSED = -1;

    /** Returns the room that {@link #compress} needs for a block of this length. */
    int maxCompressedLength(int length);

    /**
     * Compresses a block. All of the {@link #maxCompressedLength} bytes from {@code targetOffset} may be overwritten.
     *
     * @return the compressed length, or {@link #REFUSED}
     * @throws IndexOutOfBoundsException if the source slice, or that much room, is not within its array
     */
    int compress(byte[] source, int sourceOffset, int sourceLength, byte[] target, int targetOffset);

    /**
     * Restores a block. The caller keeps the original length, as a WAL record does, and passes it as
     * {@code targetLength}.
     *
     * @throws CorruptInputException unless the whole source decodes to exactly {@code targetLength} bytes
     * @throws IndexOutOfBoundsException if a slice is not within its array
     */
    void decompress(
            byte[] source, int sourceOffset, int sourceLength, byte[] target, int targetOffset, int targetLength);

    /**
     * Compresses all of a segment, which may be read-only, mapped or a slice. The bytes are those of the array method.
     *
     * @return the compressed length, or {@link #REFUSED}
     * @throws IndexOutOfBoundsException if the target is shorter than {@link #maxCompressedLength}
     * @throws IllegalArgumentException if the target is read-only
     * @throws IllegalStateException if a segment is closed
     */
    default int compress(MemorySegment source, MemorySegment target) {
        return Staging.compress(this, source, target);
    }

    /**
     * Restores all of a segment into a target that has the original length.
     *
     * @throws CorruptInputException unless the whole source decodes to exactly the target's length
     * @throws IllegalArgumentException if the target is read-only
     * @throws IllegalStateException if a segment is closed
     */
    default void decompress(MemorySegment source, MemorySegment target) {
        Staging.decompress(this, source, target);
    }

    /**
     * Returns a codec that any number of threads, also virtual ones, may share. Each call borrows an instance from a
     * small pool, and never waits.
     *
     * @param maker gives a new instance each time, as {@code PageFastCodec::new} does
     */
    static BlockCodec threadSafe(Supplier<? extends BlockCodec> maker) {
        return new PooledCodec(maker);
    }
}
