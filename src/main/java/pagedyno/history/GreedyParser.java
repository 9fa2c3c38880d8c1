package pagedyno.history;

import static pagedyno.bytes.LittleEndian.longAt;
import static pagedyno.bytes.LittleEndian.putLong;

import java.util.Arrays;
import pagedyno.bytes.Matches;

/**
 * Finds greedy matches with one candidate a position, and lists them for a format's writer.
 *
 * <p>The JIT's output shaped this class. Each array in a loop costs a register for its address and one for its bound,
 * and a loop that both searched and wrote spilled half of its state. So the bytes are copied into one array that also
 * takes the list, and the writer runs afterwards.
 */
public final class GreedyParser {
    /** The most bytes that one call parses. */
    public static final int WINDOW = 1 << 15;

    /** No match starts in this many last bytes, and none covers the last five. LZ4 asks for 12 and 5. */
    private static final int MARGIN = 12;

    /** A match may read a word before the first byte. */
    private static final int FIRST = Long.BYTES;

    private static final int LIST = FIRST + WINDOW + 64;
    static final int S = Integer.getInteger("S", 4), R = Integer.getInteger("R", 4), Q = Integer.getInteger("Q", 8);

    private final byte[] work = new byte[LIST + WINDOW / 3 * Long.BYTES + 64];
    private final char[] slots = SlotTable.create();
    private final int multiplier;
    private final int maxDistance;

    /** A match has at least 3 or 4 bytes. */
    public GreedyParser(int minMatch, int maxDistance) {
        this.multiplier = SlotTable.multiplier(minMatch);
        this.maxDistance = maxDistance;
    }

    /** Returns how many matches it found. */
    public int parse(byte[] source, int from, int length) {
        System.arraycopy(source, from, work, FIRST, length);
        Arrays.fill(slots, (char) FIRST);
        int listEnd = search(work, slots, FIRST + length - MARGIN);
        if (listEnd > LIST) {
            long last = longAt(work, listEnd - Long.BYTES);
            int beyond = Math.max(0, start(last) + length(last) - (length - 5));
            putLong(work, listEnd - Long.BYTES, last - ((long) beyond << 16));
        }
        return (listEnd - LIST) / Long.BYTES;
    }

    private int search(byte[] bytes, char[] table, int stop) {
        int factor = multiplier;
        int out = LIST;
        int anchor = FIRST;
        int at = FIRST + 1;
        while (at < stop) {
            long word = longAt(bytes, at);
            int candidate = SlotTable.swap(table, (int) word * factor, at);
            long difference = word ^ longAt(bytes, candidate);
            if ((int) difference * factor != 0) {
                word = longAt(bytes, ++at);
                candidate = SlotTable.swap(table, (int) word * factor, at);
                difference = word ^ longAt(bytes, candidate);
                if ((int) difference * factor != 0) {
                    at += 1 + ((at - anchor) >>> S);
                    continue;
                }
            }
            int distance = at - candidate;
            if (distance > maxDistance) {
                at++;
                continue;
            }
            int back = Long.numberOfLeadingZeros(longAt(bytes, at - Long.BYTES) ^ longAt(bytes, candidate - Long.BYTES))
                    >>> 3;
            int start = Math.max(at - back, Math.max(anchor, FIRST + distance));
            anchor = Matches.end(bytes, at, distance, difference, stop);
            putLong(bytes, out, (long) distance << 32 | (anchor - start) << 16 & 0xFFFFFFFFL | start);
            out += Long.BYTES;
            at = anchor;
        }
        return out;
    }

    /** Returns what {@link #start}, {@link #length} and {@link #distance} unpack. */
    public long match(int index) {
        return longAt(work, LIST + Long.BYTES * index);
    }

    /** Counted from the first byte parsed. */
    public static int start(long match) {
        return (char) match - FIRST;
    }

    public static int length(long match) {
        return (int) match >>> 16;
    }

    public static int distance(long match) {
        return (int) (match >>> 32);
    }
}
