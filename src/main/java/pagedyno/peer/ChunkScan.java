package pagedyno.peer;

import java.util.function.IntFunction;
import java.util.function.ToLongFunction;
import pagedyno.chunk.Chunker;

/** Cuts whole buffers, which lets native code pay for one call a buffer. */
public interface ChunkScan {
    /** Returns what cuts a buffer, and gives a digest of the chunks' lengths. */
    ToLongFunction<byte[]> scanner(int meanSize);

    /** Returns a Java chunker that must cut at the same places. */
    Chunker twin(int meanSize);

    static ChunkScan of(IntFunction<Chunker> chunkers, IntFunction<Chunker> twins) {
        return new ChunkScan() {
            @Override
            public ToLongFunction<byte[]> scanner(int meanSize) {
                Chunker chunker = chunkers.apply(meanSize);
                return data -> digest(chunker, data);
            }

            @Override
            public Chunker twin(int meanSize) {
                return twins.apply(meanSize);
            }
        };
    }

    static long digest(Chunker chunker, byte[] data) {
        long digest = 0;
        for (int at = 0; at < data.length; ) {
            int size = chunker.cut(data, at, data.length - at);
            digest = digest * 31 + size;
            at += size;
        }
        return digest;
    }
}
