package pagedyno.chunk.cut;

import java.util.Objects;

/** The limits that all chunkers share. */
public final class ChunkSizes {
    public static final int MAX_OVER_MEAN = 8;

    private ChunkSizes() {}

    public static int checkMean(int meanSize) {
        if (Integer.bitCount(meanSize) != 1 || meanSize < 4 || meanSize > 1 << 16) {
            throw new IllegalArgumentException("a mean size is a power of two from 4 to 65536, not " + meanSize);
        }
        return meanSize;
    }

    /** Checks a slice, and returns where its first chunk ends at the latest. */
    public static int lastEnd(byte[] data, int offset, int length, int meanSize) {
        return Objects.checkFromIndexSize(offset, length, data.length) + Math.min(length, MAX_OVER_MEAN * meanSize);
    }
}
