package pagedyno.bench;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import pagedyno.corpus.Block;
import pagedyno.history.MatchFinder;
import pagedyno.history.MatchTally;
import pagedyno.result.Case;

/**
 * Enters every block of a sample into one table, or searches blocks that were entered beforehand. A search pass takes
 * only the next few blocks, each in a table of its own, so that the tables are still in cache as they are in a codec.
 */
final class HashOperation implements Operation {
    private static final int PASS_BYTES = 48 << 10;

    private final byte[][] blocks;
    private final MatchFinder[] finders;
    private final boolean matches;
    private final long sampleBytes;
    private long outputBytes;
    private int next;

    HashOperation(Case key, List<Block> sample, boolean matches) {
        this.matches = matches;
        blocks = sample.stream().map(Block::bytes).toArray(byte[][]::new);
        sampleBytes = Arrays.stream(blocks).mapToLong(block -> block.length).sum();
        int tables = matches ? Math.clamp((long) PASS_BYTES * blocks.length / sampleBytes, 1, 96) : 1;
        finders = Stream.generate(() -> HashSuite.finder(key)).limit(tables).toArray(MatchFinder[]::new);
        for (byte[] block : blocks) {
            finders[0].insert(block);
            outputBytes += MatchTally.size(finders[0].match());
        }
    }

    @Override
    public void refill() {
        for (int i = 0; matches && i < finders.length; i++) {
            finders[i].insert(blocks[next]);
            next = (next + 1) % blocks.length;
        }
    }

    @Override
    public long run(int from, int to) {
        long sum = 0;
        for (int i = from; i < to; i++) {
            if (matches) {
                sum += finders[i].match();
            } else {
                finders[0].insert(blocks[i]);
            }
        }
        return sum;
    }

    @Override
    public int steps() {
        return matches ? finders.length : blocks.length;
    }

    @Override
    public long inputBytes() {
        return sampleBytes * steps() / blocks.length;
    }

    @Override
    public long outputBytes() {
        return outputBytes;
    }
}
