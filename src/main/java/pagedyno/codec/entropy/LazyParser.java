package pagedyno.codec.entropy;

import java.util.Arrays;
import pagedyno.bytes.Bits;
import pagedyno.bytes.Copies;
import pagedyno.bytes.Matches;
import pagedyno.page.Pages;
import static pagedyno.bytes.LittleEndian.longAt;

/** The LZ parse under {@code page-small}'s entropy codes: one candidate and the last distance, with a look one byte on. */
public final class LazyParser {
    public static final int MIN_MATCH = 4;
    public static final int MAX_LENGTH = Pages.SIZE + 64;

    /** The room that the bytes need after them. */
    public static final int SLACK = 2 * Copies.SLACK;

    private static final int HASH_BITS = 13;

    /** Under entropy codes a new distance pays only from five bytes on, so five are hashed. */
    private static final int BEYOND_FIVE_BYTES = 24;

    private final char[] slots = new char[1 << HASH_BITS];
    private final long[] matches = new long[MAX_LENGTH / MIN_MATCH];
    private final int goodLength;

    /** Only a match shorter than {@code goodLength} looks one byte on for a better one. */
    public LazyParser(int goodLength) {
        this.goodLength = goodLength;
    }

    /** Returns how many matches there are. */
    public int parse(byte[] bytes, int length) {
        Arrays.fill(bytes, length, length + SLACK, (byte) 0);
        if (length > Long.BYTES) {
            Arrays.fill(slots, (char) 0);
        }
        int found = 0;
        for (int at = 1, anchor = 0, last = 1; at < length - Long.BYTES; ) {
            int distance = at - swap(bytes, at);
            long word = longAt(bytes, at);
            if ((int) word == (int) longAt(bytes, at - last)) {
                distance = word == longAt(bytes, at - distance) && word != longAt(bytes, at - last) ? distance : last;
            } else if ((word ^ longAt(bytes, at - distance)) << BEYOND_FIVE_BYTES != 0) {
                at += 1 + ((at - anchor) >>> 6);
                continue;
            }
            int end = matchEnd(bytes, at, distance, length);
            if (end - at < goodLength) {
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
            var _ = swap(bytes, end - 2) + swap(bytes, end - 1);
            last = distance;
            anchor = end;
            at = end;
        }
        return found;
    }

    private int swap(byte[] bytes, int at) {
        int slot = (int) ((longAt(bytes, at) * (Bits.GOLDEN << BEYOND_FIVE_BYTES)) >>> (Long.SIZE - HASH_BITS));
        int evicted = slots[slot];
        slots[slot] = (char) at;
        return evicted;
    }

    private static int matchEnd(byte[] bytes, int at, int distance, int length) {
        return Math.min(length, Matches.end(bytes, at, distance, longAt(bytes, at) ^ longAt(bytes, at - distance), length));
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
