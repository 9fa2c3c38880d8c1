package pagedyno.kernel.history;

import static pagedyno.kernel.bytes.LittleEndian.longAt;
import static pagedyno.kernel.bytes.LittleEndian.putLong;

import java.util.Arrays;
import pagedyno.kernel.bytes.Bits;
import pagedyno.kernel.bytes.Copies;
import pagedyno.kernel.bytes.Matches;

/**
 * Finds greedy matches of 4 bytes or more with one candidate a position, and lists them for a format's writer.
 *
 * <p>The JIT's output shaped this class. Each array in a loop costs a register for its address and one for its bound,
 * and a loop that both searched and wrote spilled half of its state. So the bytes are copied into one array, where they
 * end at a fixed place and the list follows them, and the writer runs afterwards.
 */
public final class GreedyParser {
    /** The most bytes that one call parses. */
    public static final int WINDOW = 1 << 15;

    /** A match may read a word before the first byte. */
    private static final int END = Long.BYTES + WINDOW;

    /** No match starts in the last 12 bytes, and none covers the last 5, as LZ4 demands. */
    private static final int STOP = END - 12;

    private static final int LIST = END + 64;
    private static final int BITS = 12;

    /** Only five bytes count. Against four, that finds fewer and longer matches: a quarter faster, for 0.6% in size. */
    private static final long MULTIPLIER = Bits.GOLDEN << 24;

    /** After four misses the search skips a byte for each 64 without a match. At 32 it lost 2% on uuid indexes. */
    private static final int SKIP_SHIFT = 6;

    /**
     * <pre>
     * | ... the bytes, which end at END | padding | LIST: a word for each match: candidate, end, start |
     * </pre>
     */
    private final byte[] work = new byte[LIST + WINDOW / 4 * Long.BYTES + 64];

    private final char[] slots = new char[1 << BITS];

    private int first;

    /** Returns how many matches it found. */
    public int parse(byte[] source, int from, int length) {
        first = END - length;
        System.arraycopy(source, from, work, first, length);
        Arrays.fill(slots, (char) first);
        return (search(work, slots, first) - LIST) / Long.BYTES;
    }

    private static int swap(char[] table, long word, int at) {
        return SlotTable.exchange(table, (int) ((word * MULTIPLIER) >>> (Long.SIZE - BITS)) & (table.length - 1), at);
    }

    private static int search(byte[] bytes, char[] table, int first) {
        int out = LIST;
        int anchor = first;
        int at = anchor + 1;
        // An access before the loop takes the array's own checks out of it.
        var _ = swap(table, longAt(bytes, anchor), anchor);
        while (Copies.isBefore(at, STOP - 2)) {
            long word = longAt(bytes, at);
            int candidate = swap(table, word, at);
            if ((int) word != (int) longAt(bytes, candidate)) {
                candidate = swap(table, word >>>= 8, ++at);
                if ((int) word != (int) longAt(bytes, candidate)) {
                    candidate = swap(table, word >>>= 8, ++at);
                    if ((int) word != (int) longAt(bytes, candidate)) {
                        candidate = swap(table, word >>>= 8, ++at);
                        if ((int) word != (int) longAt(bytes, candidate)) {
                            at += 1 + ((at - anchor) >>> SKIP_SHIFT);
                            continue;
                        }
                    }
                }
            }

            anchor = Matches.end(
                    bytes, at + 4, at - candidate, longAt(bytes, at + 4) ^ longAt(bytes, candidate + 4), STOP);
            putLong(bytes, out, (long) candidate << 32 | (long) anchor << 16 | at);
            out += Long.BYTES;
            at = anchor;
        }
        return out;
    }

    /** Returns what {@link #start}, {@link #length} and {@link #distance} unpack. */
    public long match(int index) {
        return pack(longAt(work, LIST + Long.BYTES * index), 0);
    }

    /** Also grows the match backwards over the literals from {@code anchor} on: 0.4% smaller, for 7% of an encoder's time. */
    public long grownMatch(int index, int anchor) {
        long found = longAt(work, LIST + Long.BYTES * index);
        int at = (char) found;
        int candidate = (int) (found >>> 32);
        int back =
                Long.numberOfLeadingZeros(longAt(work, at - Long.BYTES) ^ longAt(work, candidate - Long.BYTES)) >>> 3;
        return pack(found, Math.min(back, Math.min(at - anchor, candidate) - first));
    }

    private long pack(long found, int back) {
        int start = (char) found - back;
        int end = Math.min((int) found >>> 16, END - 5);
        return ((char) found - (found >>> 32)) << 32 | (long) (end - start) << 16 | (start - first);
    }

    /** Counted from the first byte parsed. */
    public static int start(long match) {
        return (char) match;
    }

    public static int length(long match) {
        return (int) match >>> 16;
    }

    public static int distance(long match) {
        return (int) (match >>> 32);
    }
}
