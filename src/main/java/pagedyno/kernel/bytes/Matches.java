package pagedyno.kernel.bytes;

import static pagedyno.kernel.bytes.LittleEndian.longAt;

/** Measures how far two places agree. */
public final class Matches {
    private Matches() {}

    /**
     * Returns where a match ends, given the XOR of its first word with the word {@code distance} before. It gives up
     * at the first word from {@code stop} on, so it reads and counts at most 15 bytes past that.
     */
    public static int end(byte[] bytes, int at, int distance, long difference, int stop) {
        while (difference == 0 && Copies.isBefore(at, stop)) {
            at += Long.BYTES;
            difference = longAt(bytes, at) ^ longAt(bytes, at - distance);
        }
        return at + equalLowBytes(difference);
    }

    /** Returns how many bytes agree before two ends, up to {@code most}. */
    public static int commonSuffix(byte[] a, int aEnd, byte[] b, int bEnd, int most) {
        int length = 0;
        for (; length <= most - Long.BYTES; length += Long.BYTES) {
            long difference = longAt(a, aEnd - length - Long.BYTES) ^ longAt(b, bEnd - length - Long.BYTES);
            if (difference != 0) {
                return length + (Long.numberOfLeadingZeros(difference) >>> 3);
            }
        }
        while (length < most && a[aEnd - length - 1] == b[bEnd - length - 1]) {
            length++;
        }
        return length;
    }

    /** Returns how many leading bytes two words share, given their XOR. */
    public static int equalLowBytes(long difference) {
        return Long.numberOfTrailingZeros(difference) >>> 3;
    }
}
