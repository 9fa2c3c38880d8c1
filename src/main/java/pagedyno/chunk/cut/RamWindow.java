package pagedyno.chunk.cut;

/** The leading window of a RAM chunk, which the Java and the C form share. */
public final class RamWindow {
    private RamWindow() {}

    /** The largest window that keeps the mean on random bytes. A chunk outlasts its window by about 256 at most. */
    public static int forMean(int meanSize) {
        int size = ChunkSizes.checkMean(meanSize);
        while (size > 1 && expectedLength(size, meanSize) > meanSize) {
            size--;
        }
        return size;
    }

    private static double expectedLength(int size, int meanSize) {
        double length = size;
        for (int max = 0; max < 256; max++) {
            double chance = StrictMath.pow((max + 1) / 256.0, size) - StrictMath.pow(max / 256.0, size);
            double reach = (256 - max) / 256.0;
            length += chance * (1 - StrictMath.pow(1 - reach, ChunkSizes.MAX_OVER_MEAN * meanSize - size)) / reach;
        }
        return length;
    }
}
