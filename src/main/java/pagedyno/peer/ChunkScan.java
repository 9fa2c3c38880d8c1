package pagedyno.peer;

import java.util.function.IntFunction;
import java.util.function.LongSupplier;
import pagedyno.chunk.Chunker;

/** Cuts whole buffers, which lets native code pay for one call a buffer. */
public interface ChunkScan {
    /** Takes the data in, and returns what cuts it and gives a digest of the chunks' lengths. */
    LongSupplier prepare(byte[] data, int meanSize);

    /** Returns the Java chunker that cuts at the same places. */
    Chunker chunker(int meanSize);

    static ChunkScan of(IntFunction<Chunker> chunkers) {
        return new ChunkScan() {
            @Override
            public LongSupplier prepare(byte[] data, int meanSize) {
                Chunker chunker = chunker(meanSize);
                return () -> digest(chunker, data);
            }

            @Override
            public Chunker chunker(int meanSize) {
                return chunkers.apply(meanSize);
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
