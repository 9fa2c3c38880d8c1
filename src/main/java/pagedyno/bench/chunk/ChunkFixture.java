package pagedyno.bench.chunk;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToLongFunction;
import pagedyno.harness.host.Watchdog;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.NumberText;
import pagedyno.harness.suite.row.Fixture;
import pagedyno.input.corpus.Block;
import pagedyno.kernel.page.Pages;

/** The sample, repeated in fresh memory until it has the case's size. The tables count 8 KB as an operation. */
public final class ChunkFixture implements Fixture {
    public final byte[][] data;
    private final long[] digests;

    /** Counting has already held these cuts against the twin's. */
    public ChunkFixture(Case key, ToLongFunction<byte[]> scanner, List<Block> sample) {
        long bytes = NumberText.parseBytes(key.param("dataSize"));
        data = new byte[(int) Math.ceilDiv(bytes, ChunkSuite.PIECE)][];
        for (int step = 0, source = 0; step < data.length; step++) {
            ByteBuffer piece =
                    ByteBuffer.allocate((int) Math.min(bytes - (long) step * ChunkSuite.PIECE, ChunkSuite.PIECE));
            while (piece.hasRemaining()) {
                byte[] next = sample.get(source++ % sample.size()).bytes();
                piece.put(next, 0, Math.min(next.length, piece.remaining()));
            }
            data[step] = piece.array();
        }
        Watchdog.mark(key.impl(), "its sample");
        digests = Arrays.stream(data).mapToLong(scanner).toArray();
    }

    @Override
    public int steps() {
        return data.length;
    }

    @Override
    public long operations(int step) {
        return Math.ceilDiv(data[step].length, Pages.SIZE);
    }

    @Override
    public long inputBytes(int step) {
        return data[step].length;
    }

    /** More than one buffer is asked for in order to leave the caches. */
    @Override
    public long touch(int step) {
        return data.length == 1 ? Fixture.touch(data[step]) : 0;
    }

    @Override
    public void check(int step, long result) {
        if (result != digests[step]) {
            throw new Failure("it cut the same bytes at other places than before");
        }
    }
}
