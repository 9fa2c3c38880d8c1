package pagedyno.kernel.history;

/** A history table with its two jobs apart, for blocks of up to a page. */
public interface MatchFinder {
    int MAX_BLOCK = 8192;

    /** Forgets the last block, and enters every position of this one. */
    void insert(byte[] block);

    /** Parses the entered block greedily, and returns what {@link MatchTally} packs. */
    long match();

    /** Returns, for each entered position, how many earlier ones went into its bucket. */
    int[] ranks();

    /** Makes finders with tables of 2^bits buckets, which are either cleared or stamped between blocks. */
    interface Factory {
        MatchFinder create(int bits, boolean stamped);
    }
}
