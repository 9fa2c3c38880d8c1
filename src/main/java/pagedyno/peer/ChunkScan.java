package pagedyno.peer;

import java.util.function.ToLongFunction;
import pagedyno.chunk.Chunker;

/** Cuts whole buffers, which lets native code pay for one call a buffer. */
public interface ChunkScan {
    /** Returns what cuts a buffer, and gives a digest of the chunks' lengths. */
    ToLongFunction<byte[]> scanner(int meanSize);

    /** Returns a Java chunker that must cut at the same places. */
    Chunker twin(int meanSize);
}
