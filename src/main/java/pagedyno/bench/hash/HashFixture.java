package pagedyno.bench.hash;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Failure;
import pagedyno.harness.suite.row.Fixture;
import pagedyno.input.corpus.Block;
import pagedyno.kernel.history.MatchFinder;

/**
 * Blocks to enter into one table, or to search. A search pass takes only the next few blocks, each in a table of its
 * own, so that the tables are still in cache, as they are in a codec.
 */
final class HashFixture implements Fixture {
    private static final int PASS_BYTES = 48 << 10;

    final byte[][] blocks;
    final MatchFinder[] finders;

    private final List<Block> sample;
    private final long[] parses;
    private final boolean searches;
    private final long meanBytes;
    private int first;

    HashFixture(Case key, List<Block> sample) {
        this.sample = sample;
        searches = key.op().equals(HashSuite.MATCH);
        blocks = sample.stream().map(Block::bytes).toArray(byte[][]::new);
        meanBytes = Math.round(
                Arrays.stream(blocks).mapToLong(block -> block.length).average().orElseThrow());
        finders = Stream.generate(() -> HashSuite.finder(key))
                .limit(searches ? Math.clamp(PASS_BYTES / meanBytes, 1, 96) : 1)
                .toArray(MatchFinder[]::new);
        parses = new long[blocks.length];
        for (int i = 0; i < blocks.length; i++) {
            finders[0].insert(blocks[i]);
            parses[i] = finders[0].match();
        }
    }

    private int block(int step) {
        return (first + step) % blocks.length;
    }

    @Override
    public void refill() {
        first = block(finders.length);
        for (int step = 0; step < finders.length; step++) {
            finders[step].insert(blocks[block(step)]);
        }
    }

    @Override
    public int steps() {
        return searches ? finders.length : blocks.length;
    }

    @Override
    public long inputBytes(int step) {
        return searches ? meanBytes : blocks[step].length;
    }

    @Override
    public String origin(int step) {
        return sample.get(block(step)).origin();
    }

    @Override
    public long touch(int step) {
        return Fixture.touch(blocks[block(step)]);
    }

    @Override
    public void check(int step, long result) {
        if ((searches ? result : finders[0].match()) != parses[block(step)]) {
            throw new Failure("it found other matches than before");
        }
    }
}
