package pagedyno.chunk;

/**
 * Finds chunk boundaries from content alone, so that an insert or a delete moves only the boundaries near it. An
 * instance keeps no state, and any number of threads may share it. The mean size, which holds on random bytes unless a chunker says otherwise,
 * is a power of two from 4 to 65,536. No chunk exceeds eight times that.
 */
public interface Chunker {
    /**
     * Returns the length of the chunk that starts at {@code offset}. Where the slice holds no boundary, that is all of
     * it, or the largest size.
     */
    int cut(byte[] data, int offset, int length);
}
