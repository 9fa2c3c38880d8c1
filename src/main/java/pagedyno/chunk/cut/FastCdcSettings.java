package pagedyno.chunk.cut;

import java.util.Random;
import java.util.stream.LongStream;

/** FastCDC's constants for a mean size, which the Java and the C form share. */
public record FastCdcSettings(int meanSize) {
    public FastCdcSettings {
        ChunkSizes.checkMean(meanSize);
    }

    /** A fixed random word for each byte. {@link Random} is specified exactly, so boundaries stay put. */
    public static long[] gear() {
        Random random = new Random(2016);
        return LongStream.generate(random::nextLong).limit(256).toArray();
    }

    /** The bytes that are skipped unseen. */
    public int minSize() {
        return meanSize / 4;
    }

    public int maxSize() {
        return meanSize * ChunkSizes.MAX_OVER_MEAN;
    }

    /** The mask below the mean size. Masks take the top bits, which depend on the most bytes. */
    public long strictMask() {
        return ~(-1L >>> (Integer.numberOfTrailingZeros(meanSize) + 2));
    }

    /** The mask from the mean size on. */
    public long looseMask() {
        return ~(-1L >>> Math.max(1, Integer.numberOfTrailingZeros(meanSize) - 2));
    }
}
