package pagedyno.chunk;

import java.util.stream.LongStream;
import pagedyno.chunk.cut.ChunkSizes;

/** Cuts where the Rabin fingerprint of the last bytes, a remainder over GF(2), falls under a bar. */
public final class RabinChunker implements Chunker {
    /** An irreducible polynomial. */
    static final long POLYNOMIAL = 0x3DA3358B4DC173L;

    static final int DEGREE = 53;

    /** Spreads a fingerprint before the test: that of a window under 7 bytes is just those bytes. */
    static final long SPREAD = 0x9E3779B97F4A7C15L;

    /** By top byte: what reduces a fingerprint that has been shifted. */
    private static final long[] REDUCE = LongStream.range(0, 256)
            .map(top -> remainder(top << DEGREE) | top << DEGREE)
            .toArray();

    /** By byte: its share of a fingerprint, as it leaves the window. */
    private final long[] leaving = new long[256];

    private final int meanSize;
    final int minSize;
    final int window;
    final long bar;

    public RabinChunker(int meanSize) {
        this.meanSize = ChunkSizes.checkMean(meanSize);
        minSize = Math.max(2, meanSize / 4);
        window = Math.min(48, minSize);
        bar = (1L << 32) / (meanSize - minSize + 1);
        for (int value = 0; value < 256; value++) {
            leaving[value] = value;
            for (int age = 1; age < window; age++) {
                leaving[value] = append(leaving[value], (byte) 0);
            }
        }
    }

    @Override
    public int cut(byte[] data, int offset, int length) {
        int end = ChunkSizes.lastEnd(data, offset, length, meanSize);
        if (length <= minSize) {
            return length;
        }
        long fingerprint = 0;
        int at = offset + minSize - window;
        for (; at < offset + minSize; at++) {
            fingerprint = append(fingerprint, data[at]);
        }
        // Inverted, so that a run of zeros is no boundary at every byte.
        for (; at < end && ~(fingerprint * SPREAD) >>> 32 >= bar; at++) {
            fingerprint = append(fingerprint ^ leaving[data[at - window] & 0xFF], data[at]);
        }
        return at - offset;
    }

    private static long append(long fingerprint, byte next) {
        return (fingerprint << 8 | (next & 0xFF)) ^ REDUCE[(int) (fingerprint >>> (DEGREE - 8)) & 0xFF];
    }

    private static long remainder(long polynomial) {
        long rest = polynomial;
        while (rest >>> DEGREE != 0) {
            rest ^= POLYNOMIAL << (63 - Long.numberOfLeadingZeros(rest) - DEGREE);
        }
        return rest;
    }
}
