package pagedyno.kernel.history;

import pagedyno.kernel.bytes.Bits;

/** Sums up a parse: the size of its pglz stream, and a digest by which two parses can be told apart. */
public final class MatchTally {
    /** A longer match of pglz takes a third byte. */
    private static final int MAX_SHORT_MATCH = 17;

    private int digest;
    private int references;
    private int referenceBytes;
    private int matchedBytes;

    void add(int position, int distance, int length) {
        digest = digest * 31 + (position << 19 ^ distance << 9 ^ length);
        references++;
        referenceBytes += 2 + Bits.isLess(MAX_SHORT_MATCH, length);
        matchedBytes += length;
    }

    /** Packs the digest above the size, and starts again. */
    long finish(int blockLength) {
        int literals = blockLength - matchedBytes;
        long packed = (long) digest << 32 | literals + referenceBytes + (literals + references + 7) / 8;
        digest = 0;
        references = 0;
        referenceBytes = 0;
        matchedBytes = 0;
        return packed;
    }

    public static int size(long packed) {
        return (int) packed;
    }
}
