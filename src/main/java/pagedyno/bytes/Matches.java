package pagedyno.bytes;

import static pagedyno.bytes.LittleEndian.longAt;

/** Measures how far two places in one array agree. */
public final class Matches {
    private Matches() {}

    /**
     * Returns where a match ends, given the XOR of its first word with the word {@code distance} before. It gives up
     * at the first word from {@code stop} on, so it reads and counts at most 15 bytes past that.
     */
    public static int end(byte[] bytes, int at, int distance, long difference, int stop) {
        while (difference == 0 && at < stop) {
            at += Long.BYTES;
            difference = longAt(bytes, at) ^ longAt(bytes, at - distance);
        }
        return at + equalLowBytes(difference);
    }

    /** Returns how many leading bytes two words share, given their XOR. */
    public static int equalLowBytes(long difference) {
        return Long.numberOfTrailingZeros(difference) >>> 3;
    }
}
