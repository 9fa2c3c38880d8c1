package pagedyno.codec.pglz;

/** PostgreSQL's two settings for when to give up on a block, and how long to search for a match. */
public enum PglzStrategy {
    /** What WAL and TOAST use: a block must have 32 bytes, match within its first kilobyte, and shrink by 25%. */
    DEFAULT(32, 25, 1024, 10),

    /** Any block that shrinks at all, with a longer search. */
    ALWAYS(0, 0, Integer.MAX_VALUE, 6);

    /** A match this long ends the search at the first candidate; the bar sinks with each further one. */
    static final int GOOD_MATCH = 128;

    private final int minLength;
    private final int minSavingPercent;
    private final int firstSuccessBy;
    private final int goodMatchDropPercent;

    PglzStrategy(int minLength, int minSavingPercent, int firstSuccessBy, int goodMatchDropPercent) {
        this.minLength = minLength;
        this.minSavingPercent = minSavingPercent;
        this.firstSuccessBy = firstSuccessBy;
        this.goodMatchDropPercent = goodMatchDropPercent;
    }

    /** Returns the length that the output must stay below; 0 where the block is refused unseen. */
    int outputLimit(int length) {
        int keptPercent = 100 - minSavingPercent;
        if (length < minLength) {
            return 0;
        }
        return length > Integer.MAX_VALUE / 100 ? length / 100 * keptPercent : length * keptPercent / 100;
    }

    /** Returns how many literals may precede the first match. */
    int maxLeadingLiterals() {
        // k literals take k + ceil(k / 8) bytes, which must stay below firstSuccessBy.
        return (int) ((firstSuccessBy - 1L) * 8 / 9);
    }

    int goodMatchDropPercent() {
        return goodMatchDropPercent;
    }
}
