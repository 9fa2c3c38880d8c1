package pagedyno.codec.columnar.small.planes;

import static pagedyno.kernel.bytes.LittleEndian.intAt;
import static pagedyno.kernel.bytes.LittleEndian.longAt;

import java.util.Arrays;
import pagedyno.codec.columnar.frame.PageShape;
import pagedyno.codec.columnar.small.entropy.Cursor;
import pagedyno.kernel.bytes.Bits;
import pagedyno.kernel.bytes.ByteMoves;
import pagedyno.kernel.bytes.Copies;
import pagedyno.kernel.page.Pages;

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
    private boolean real;

    /** Pointers that lead outside the area are passed over. Where they claim more than it holds, all are. */
    void load(byte[] page, int from, int head, int length) {
        area = from + head;
        words = (length - head) / Long.BYTES;
        Arrays.fill(free, 0, words, (byte) 1);
        int found = 0;
        int total = 0;
        int claimed = 0;
        for (int at = Pages.HEADER; at < head; at += 4) {
            int pointer = intAt(page, from + at);
            int word = (Pages.offset(pointer) >>> 3) - (PageShape.WORDS - words);
            int size = Pages.align(Pages.length(pointer)) >>> 3;
            // The sign bit of each term shows one way to lie outside the area.
            int inside = ~(word | (size - 1) | (words - word - size)) >>> 31;
            starts[found] = area + Long.BYTES * word;
            sizes[found] = size;
            total += size & -inside;
            found += inside;
            claimed += Bits.nonZero(size);
        }
        count = total > words ? 0 : found;
        real = 2 * count >= claimed;
        shortest = 1;
        int usual = 0;
        for (int i = 0; i < count; i++) {
            usual += 1 - Bits.nonZero(sizes[i] ^ sizes[count / 2]);
        }
        uniform = 8 * usual >= 7 * count;
    }

    /** Whether most pointers lead to items. Bloom and GIN keep data of their own before {@code pd_lower}. */
    boolean areReal() {
        return real;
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
                int stays = Bits.isLess(column, size);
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
        for (int first = 0; first < words; first += Long.SIZE) {
            int base = area + Long.BYTES * first;
            for (long rest = freeWords(first); rest != 0; rest &= rest - 1, at += Long.BYTES) {
                Copies.eight(page, base + Long.BYTES * Long.numberOfTrailingZeros(rest), bytes, at);
            }
        }
        tail.at = at;
    }

    void scatterRest(Cursor tail, byte[] page) {
        byte[] bytes = tail.bytes;
        int at = tail.at;
        for (int first = 0; first < words; first += Long.SIZE) {
            int base = area + Long.BYTES * first;
            for (long rest = freeWords(first); rest != 0; rest &= rest - 1, at += Long.BYTES) {
                Copies.eight(bytes, at, page, base + Long.BYTES * Long.numberOfTrailingZeros(rest));
            }
        }
        tail.at = at;
    }

    /** Has a bit for each of the next 64 words that no column took. */
    private long freeWords(int first) {
        long bits = 0;
        for (int i = 0; i < Long.SIZE; i += Long.BYTES) {
            bits |= (long) ByteMoves.tops(longAt(free, first + i) << 7) << i;
        }
        return bits & (-1L >>> Math.max(0, first + Long.SIZE - words));
    }
}
