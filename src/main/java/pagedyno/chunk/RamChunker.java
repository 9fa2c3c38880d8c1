package pagedyno.chunk;

import pagedyno.bytes.Kernels;
import pagedyno.chunk.cut.ChunkSizes;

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
        // The largest window that keeps the mean on random bytes; a chunk outlasts its window by about 256 at most.
        int size = meanSize;
        while (size > 1 && expectedLength(size) > meanSize) {
            size--;
        }
        window = size;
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

    private double expectedLength(int size) {
        double length = size;
        for (int max = 0; max < 256; max++) {
            double chance = StrictMath.pow((max + 1) / 256.0, size) - StrictMath.pow(max / 256.0, size);
            double reach = (256 - max) / 256.0;
            length += chance * (1 - StrictMath.pow(1 - reach, ChunkSizes.MAX_OVER_MEAN * meanSize - size)) / reach;
        }
        return length;
    }
}
