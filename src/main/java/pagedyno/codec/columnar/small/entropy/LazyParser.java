package pagedyno.codec.columnar.small.entropy;

import static pagedyno.kernel.bytes.LittleEndian.longAt;

import java.util.Arrays;
import pagedyno.kernel.bytes.Bits;
import pagedyno.kernel.bytes.Copies;
import pagedyno.kernel.bytes.Lanes;
import pagedyno.kernel.bytes.Matches;
import pagedyno.kernel.page.Pages;

/** The LZ parse under {@code page-small}'s entropy codes: one candidate and the last distance, with a look one byte on. */
public final class LazyParser {
    public static final int MIN_MATCH = 4;
    public static final int MAX_LENGTH = Pages.SIZE + 64;

    /** The room that the bytes need after them. */
    public static final int SLACK = 2 * Copies.SLACK;

    private static final int HASH_BITS = 12;

    /** The search skips a byte in each pair for each 128 without a match. */
    private static final int SKIP_SHIFT = 7;

    /** A new distance pays from five bytes on where literals shrink under their codes, and from four where they do not. */
    private static final int BEYOND_FIVE_BYTES = 24;

    private static final int BEYOND_FOUR_BYTES = 32;

    /** Not a power of two, so that the samples do not all meet one field. */
    private static final int SAMPLE_STEP = 136;

    private final char[] slots = new char[1 << HASH_BITS];
    private final long[] matches = new long[MAX_LENGTH / MIN_MATCH];
    private final boolean looksAhead;

    /** The bits of a word that are neither hashed nor compared. */
    private int ignored;

    /** Looking one byte on for a better match saves 1% of text, and costs a twentieth of the time. */
    public LazyParser(boolean looksAhead) {
        this.looksAhead = looksAhead;
    }

    /** Returns how many matches there are. */
    public int parse(byte[] bytes, int length) {
        Arrays.fill(bytes, length, length + SLACK, (byte) 0);
        if (length > Long.BYTES) {
            Arrays.fill(slots, (char) 0);
        }
        ignored = isBinary(bytes, length) ? BEYOND_FOUR_BYTES : BEYOND_FIVE_BYTES;
        int found = 0;
        for (int at = 1, anchor = 0, last = 1; ; ) {
            int hit = scan(bytes, slots, at, length - Long.BYTES, last, ignored);
            if (hit < 0) {
                return found;
            }
            at = (char) hit;
            int distance = at - (hit >>> 16);
            long word = longAt(bytes, at);
            if ((int) word == (int) longAt(bytes, at - last)
                    && (word != longAt(bytes, at - distance) || word == longAt(bytes, at - last))) {
                distance = last;
            }
            int end = matchEnd(bytes, at, distance, length);
            if (looksAhead) {
                int next = at + 1 - swap(bytes, at + 1);
                int nextEnd = matchEnd(bytes, at + 1, next, length);
                if (nextEnd > end + 1) {
                    at++;
                    distance = next;
                    end = nextEnd;
                }
            }
            while (at > anchor && at > distance && bytes[at - 1] == bytes[at - 1 - distance]) {
                at--;
            }
            matches[found++] = (long) (distance & -Bits.nonZero(distance ^ last)) << 32 | (long) end << 16 | at;
            var _ = swap(bytes, end - 2);
            last = distance;
            anchor = end;
            at = end;
        }
    }

    /** Hashes and floats have the top bit in many bytes; text and small numbers have it in few. */
    private static boolean isBinary(byte[] bytes, int length) {
        int tops = 0;
        for (int at = 0; at < length; at += SAMPLE_STEP) {
            tops += Long.bitCount(longAt(bytes, at) & Lanes.TOPS);
        }
        return tops > 2 * (length / SAMPLE_STEP);
    }

    /** Returns the candidate above the first position at which it, or the last distance, matches; or -1. */
    private static int scan(byte[] bytes, char[] table, int from, int stop, int last, int ignored) {
        long multiplier = Bits.GOLDEN << ignored;
        for (int at = from; Copies.isBefore(at, Math.max(stop, 0)); at += 2 + ((at - from) >>> SKIP_SHIFT)) {
            long word = longAt(bytes, at);
            long repeat = word ^ longAt(bytes, at - last);
            int candidate = swap(table, word * multiplier, at);
            if ((int) repeat == 0 || (word ^ longAt(bytes, candidate)) << ignored == 0) {
                return candidate << 16 | at;
            }
            candidate = swap(table, (word >>> 8) * multiplier, at + 1);
            if ((int) (repeat >>> 8) == 0 || (word >>> 8 ^ longAt(bytes, candidate)) << ignored == 0) {
                return candidate << 16 | (at + 1);
            }
        }
        return -1;
    }

    private int swap(byte[] bytes, int at) {
        return swap(slots, longAt(bytes, at) * (Bits.GOLDEN << ignored), at);
    }

    private static int swap(char[] table, long hash, int at) {
        int slot = (int) (hash >>> (Long.SIZE - HASH_BITS)) & (table.length - 1);
        int evicted = table[slot];
        table[slot] = (char) at;
        return evicted;
    }

    private static int matchEnd(byte[] bytes, int at, int distance, int length) {
        return Math.min(
                length, Matches.end(bytes, at, distance, longAt(bytes, at) ^ longAt(bytes, at - distance), length));
    }

    public int start(int match) {
        return (char) matches[match];
    }

    public int end(int match) {
        return (int) matches[match] >>> 16;
    }

    /** Is 0 for the distance of the match before, which starts as 1. */
    public int newDistance(int match) {
        return (int) (matches[match] >>> 32);
    }
}
