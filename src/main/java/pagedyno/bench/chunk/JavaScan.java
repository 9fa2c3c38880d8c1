package pagedyno.bench.chunk;

import java.util.function.IntFunction;
import java.util.function.ToLongFunction;
import pagedyno.chunk.Chunker;
import pagedyno.peer.ChunkScan;

/** The loop over a Java chunker's cuts. Each row has a copy of this class, so that the JIT sees one chunker in it. */
public record JavaScan(IntFunction<Chunker> chunkers, IntFunction<Chunker> twins) implements ChunkScan {
    @Override
    public ToLongFunction<byte[]> scanner(int meanSize) {
        Chunker chunker = chunkers.apply(meanSize);
        return data -> digest(chunker, data);
    }

    @Override
    public Chunker twin(int meanSize) {
        return twins.apply(meanSize);
    }

    public static long digest(Chunker chunker, byte[] data) {
        long digest = 0;
        for (int at = 0; at < data.length; ) {
            int size = chunker.cut(data, at, data.length - at);
            digest = digest * 31 + size;
            at += size;
        }
        return digest;
    }
}
