package pagedyno.chunk;

import pagedyno.chunk.cut.ChunkSizes;
import pagedyno.chunk.cut.FastCdcSettings;

/** Cuts where a gear hash has zeros under a mask: a strict one up to the mean size, then a loose one. As in FastCDC's paper, that size is where the masks change: the mean on random bytes comes to 1.1 to 1.2 times it. */
public final class FastCdcChunker implements Chunker {
    private static final long[] GEAR = FastCdcSettings.gear();

    private final int meanSize;
    private final int minSize;
    private final long strict;
    private final long loose;

    public FastCdcChunker(int meanSize) {
        FastCdcSettings settings = new FastCdcSettings(meanSize);
        this.meanSize = meanSize;
        minSize = settings.minSize();
        strict = settings.strictMask();
        loose = settings.looseMask();
    }

    @Override
    public int cut(byte[] data, int offset, int length) {
        int end = ChunkSizes.lastEnd(data, offset, length, meanSize);
        long hash = 0;
        int at = offset + Math.min(minSize, length);
        for (int stop = offset + Math.min(meanSize, length); at < stop; at++) {
            hash = (hash << 1) + GEAR[data[at] & 0xFF];
            if ((hash & strict) == 0) {
                return at + 1 - offset;
            }
        }
        for (; at < end; at++) {
            hash = (hash << 1) + GEAR[data[at] & 0xFF];
            if ((hash & loose) == 0) {
                return at + 1 - offset;
            }
        }
        return end - offset;
    }
}
