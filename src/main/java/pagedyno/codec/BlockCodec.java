package pagedyno.codec;

/**
 * Compresses one block at a time, between arrays that the caller owns.
 *
 * <p>An instance owns its scratch space and serves one thread. It keeps nothing from one block to the next, gives the
 * same bytes for the same input, and touches nothing outside the slices that it is given. The two slices of a call must
 * not overlap. pagedyno's own codecs take blocks of up to 1 GiB, PostgreSQL's limit for a value.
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
}
