package pagedyno.codec.columnar;

import static pagedyno.bytes.LittleEndian.intAt;
import static pagedyno.bytes.LittleEndian.longAt;
import static pagedyno.bytes.LittleEndian.putLong;

import java.util.Arrays;
import pagedyno.page.Pages;

/** The items of a page in line-pointer order, and which words of its area a column has taken. */
final class Items {
    /** By item: where it starts in the array, and how many words it has. */
    final int[] starts = new int[PlaneCoder.MAX_WORDS];

    private final int[] sizes = new int[PlaneCoder.MAX_WORDS];
    private final byte[] free = new byte[PageShape.WORDS];
    int count;
    private int area;
    private int words;
    private int shortest;
    private boolean uniform;

    /** Pointers that lead outside the area are passed over. Where they claim more than it holds, all are. */
    void load(byte[] page, int from, int head, int length) {
        area = from + head;
        words = (length - head) / Long.BYTES;
        Arrays.fill(free, 0, words, (byte) 1);
        int found = 0;
        int total = 0;
        for (int at = Pages.HEADER; at < head; at += 4) {
            int pointer = intAt(page, from + at);
            int word = (Pages.offset(pointer) >>> 3) - (PageShape.WORDS - words);
            int size = Pages.align(Pages.length(pointer)) >>> 3;
            int inside = ~(word | (size - 1) | (words - word - size)) >>> 31;
            starts[found] = area + Long.BYTES * word;
            sizes[found] = size;
            total += size & -inside;
            found += inside;
        }
        count = total > words ? 0 : found;
        shortest = 1;
        int usual = 0;
        for (int i = 0; i < count; i++) {
            usual += ((sizes[i] ^ sizes[count / 2]) - 1) >>> 31;
        }
        uniform = 8 * usual >= 7 * count;
    }

    /** Whether nearly all items have one length, and so their fields line up to the end. */
    boolean areUniform() {
        return uniform;
    }

    /** Drops the items that end before a column, and returns how many are left. */
    int reach(int column) {
        if (column >= shortest) {
            int kept = 0;
            int least = Integer.MAX_VALUE;
            for (int i = 0; i < count; i++) {
                int size = sizes[i];
                int stays = (column - size) >>> 31;
                starts[kept] = starts[i];
                sizes[kept] = size;
                least = Math.min(least, size | (stays - 1) >>> 1);
                kept += stays;
            }
            count = kept;
            shortest = least;
        }
        return count;
    }

    void take(int column) {
        for (int i = 0; i < count; i++) {
            free[((starts[i] - area) >>> 3) + column] = 0;
        }
    }

    /** Appends the words that no column took. */
    void gatherRest(byte[] page, Cursor tail) {
        byte[] bytes = tail.bytes;
        int at = tail.at;
        for (int word = 0; word < words; word++) {
            putLong(bytes, at, longAt(page, area + Long.BYTES * word));
            at += free[word] * Long.BYTES;
        }
        tail.at = at;
    }

    void scatterRest(Cursor tail, byte[] page) {
        byte[] bytes = tail.bytes;
        int at = tail.at;
        for (int word = 0; word < words; word++) {
            long taken = free[word] - 1L;
            int to = area + Long.BYTES * word;
            putLong(page, to, (longAt(page, to) & taken) | (longAt(bytes, at) & ~taken));
            at += free[word] * Long.BYTES;
        }
        tail.at = at;
    }
}
