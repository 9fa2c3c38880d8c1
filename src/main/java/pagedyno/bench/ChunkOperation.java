package pagedyno.bench;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import pagedyno.corpus.Block;
import pagedyno.page.Pages;
import pagedyno.peer.ChunkScan;
import pagedyno.result.Case;

/** Scans the sample, repeated in fresh memory until it has the case's size. An operation is 8 KB of data. */
final class ChunkOperation implements Operation {
    private final List<LongSupplier> pieces = new ArrayList<>();
    private final long bytes;

    ChunkOperation(Case key, List<Block> sample) {
        ChunkScan scan = ChunkSuite.CATALOGUE.get(key.impl()).create();
        bytes = Parameter.bytes(key.param("dataSize"));
        int source = 0;
        for (long left = bytes; left > 0; left -= ChunkSuite.PIECE) {
            ByteBuffer piece = ByteBuffer.allocate((int) Math.min(left, ChunkSuite.PIECE));
            while (piece.hasRemaining()) {
                byte[] data = sample.get(source++ % sample.size()).bytes();
                piece.put(data, 0, Math.min(data.length, piece.remaining()));
            }
            pieces.add(scan.prepare(piece.array(), key.number("meanSize")));
        }
    }

    @Override
    public long run(int from, int to) {
        long sum = 0;
        for (int i = from; i < to; i++) {
            sum += pieces.get(i).getAsLong();
        }
        return sum;
    }

    @Override
    public int steps() {
        return pieces.size();
    }

    @Override
    public long operations() {
        return bytes / Pages.SIZE;
    }

    @Override
    public long inputBytes() {
        return bytes;
    }
}
