package pagedyno.chunk;

import pagedyno.chunk.cut.ChunkSizes;
import pagedyno.chunk.cut.RamWindow;
import pagedyno.kernel.bytes.Kernels;

/** Takes the maximum of a leading window, and cuts after the first later byte that reaches it. It needs no hash. */
public final class RamChunker implements Chunker {
    private final Kernels kernels;
    private final int meanSize;
    final int window;

    /** Uses vectors where the JVM has the module {@code jdk.incubator.vector}. The cuts are the same without. */
    public RamChunker(int meanSize) {
        this(meanSize, Kernels.hasVectors());
    }

    /** Throws {@link UnsupportedOperationException} where vectors are asked for and the module is missing. */
    public RamChunker(int meanSize, boolean vectors) {
        this.kernels = vectors ? Kernels.vector() : Kernels.scalar();
        this.meanSize = ChunkSizes.checkMean(meanSize);
        window = RamWindow.forMean(meanSize);
    }

    @Override
    public int cut(byte[] data, int offset, int length) {
        int end = ChunkSizes.lastEnd(data, offset, length, meanSize);
        if (length <= window) {
            return length;
        }
        int max = kernels.max(data, offset, offset + window);
        return Math.min(end - 1, kernels.firstAtLeast(data, offset + window, end, max)) + 1 - offset;
    }
}
