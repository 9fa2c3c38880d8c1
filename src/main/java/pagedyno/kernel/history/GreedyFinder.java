package pagedyno.kernel.history;

/** The parser of the LZ4 and Snappy encoders. It enters positions while it searches, so {@link #match} does both. */
public final class GreedyFinder extends SweepParser implements MatchFinder {
    private final MatchTally tally = new MatchTally();
    private byte[] block = {};

    /** As LZ4. */
    public GreedyFinder() {
        super(7);
    }

    @Override
    public void insert(byte[] next) {
        block = next;
    }

    @Override
    public long match() {
        return tally.finish(encode(block, 0, block.length, block, 0));
    }

    /** It writes nothing, and counts the input where an encoder counts its output. */
    @Override
    protected int sequence(byte[] bytes, int from, int literals, int distance, int length, byte[] output, int to) {
        tally.add(to + literals, distance, length);
        return to + literals + length;
    }

    @Override
    protected int finish(byte[] bytes, int from, int literals, byte[] output, int to) {
        return to + literals;
    }

    @Override
    public int[] ranks() {
        return new int[0];
    }
}
