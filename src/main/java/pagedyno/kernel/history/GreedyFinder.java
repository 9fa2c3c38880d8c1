package pagedyno.kernel.history;

/**
 * The table of the LZ4 and Snappy encoders. It enters positions while it searches, so {@link #match} does both, and
 * its size is fixed.
 */
public final class GreedyFinder implements MatchFinder {
    private final GreedyParser parser = new GreedyParser();
    private final MatchTally tally = new MatchTally();
    private byte[] block = {};

    @Override
    public void insert(byte[] next) {
        block = next;
    }

    @Override
    public long match() {
        for (int i = 0, count = parser.parse(block, 0, block.length); i < count; i++) {
            long match = parser.match(i);
            tally.add(GreedyParser.start(match), GreedyParser.distance(match), GreedyParser.length(match));
        }
        return tally.finish(block.length);
    }

    @Override
    public int[] ranks() {
        return new int[0];
    }
}
