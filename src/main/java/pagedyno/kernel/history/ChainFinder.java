package pagedyno.kernel.history;

import java.util.stream.IntStream;

/** The history of the pglz codec, under PostgreSQL's default strategy. */
public final class ChainFinder implements MatchFinder {
    private final MatchTally tally = new MatchTally();
    private final PglzHistory history;
    private final int buckets;
    private int length;

    public ChainFinder(int bits, boolean stamped) {
        buckets = 1 << bits;
        history = new PglzHistory(128, 10, buckets, stamped);
    }

    @Override
    public void insert(byte[] block) {
        length = block.length;
        history.load(block, 0, length, buckets);
    }

    @Override
    public long match() {
        int at = PglzHistory.FIRST;
        for (long match; (match = history.nextMatch(at, PglzHistory.FIRST + length)) != 0; ) {
            at = PglzHistory.position(match);
            tally.add(at - PglzHistory.FIRST, PglzHistory.distance(match), PglzHistory.length(match));
            at += PglzHistory.length(match);
        }
        return tally.finish(length);
    }

    @Override
    public int[] ranks() {
        return IntStream.range(0, length)
                .map(at -> history.rank(PglzHistory.FIRST + at))
                .toArray();
    }
}
