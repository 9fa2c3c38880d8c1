package pagedyno.codec.snappy;

import static pagedyno.bytes.LittleEndian.longAt;
import static pagedyno.bytes.LittleEndian.putInt;

import pagedyno.bytes.Copies;
import pagedyno.bytes.Matches;
import pagedyno.history.SlotTable;

/** A greedy Snappy encoder with one candidate a position. */
final class SnappyEncoder {
    /** The step grows by one for each 32 bytes without a match. */
    private static final int SKIP_SHIFT = 5;

    private final char[] slots = SlotTable.create();

    /** Returns where the output ends. */
    int encode(byte[] source, int start, int end, byte[] target, int targetOffset) {
        int out = targetOffset;
        int length = end - start;
        for (; length >= 0x80; length >>>= 7) {
            target[out++] = (byte) (length | 0x80);
        }
        target[out++] = (byte) length;
        for (int base = start; base < end; ) {
            int windowEnd = base + Math.min(SlotTable.WINDOW, end - base);
            SlotTable.clear(slots);
            out = window(source, base, windowEnd, target, out);
            base = windowEnd;
        }
        return out;
    }

    private int window(byte[] source, int base, int end, byte[] target, int to) {
        char[] table = slots;
        int anchor = base;
        int out = to;
        int at = base + 1;
        int stop = end - 16;
        while (at < stop) {
            int candidate = SlotTable.swap(table, source, base, at);
            long difference = longAt(source, candidate) ^ longAt(source, at);
            if ((int) difference != 0) {
                candidate = SlotTable.swap(table, source, base, ++at);
                difference = longAt(source, candidate) ^ longAt(source, at);
                if ((int) difference != 0) {
                    at += 1 + ((at - anchor) >>> SKIP_SHIFT);
                    continue;
                }
            }
            int distance = at - candidate;
            int matchEnd = Matches.end(source, at, distance, difference, stop);
            int literals = at - anchor;
            if (literals <= 8) {
                // With no literals the copy's tag overwrites this one, which spares a branch.
                target[out] = (byte) ((literals - 1) << 2);
                Copies.eight(source, anchor, target, out + 1);
                out += -literals >>> 31;
            } else {
                out = literalsTag(literals, target, out);
                Copies.literalsWithSlack(source, anchor, target, out, literals);
            }
            out = copy(distance, matchEnd - at, target, out + literals);
            at = matchEnd;
            anchor = at;
        }
        if (anchor < end) {
            out = literalsTag(end - anchor, target, out);
            System.arraycopy(source, anchor, target, out, end - anchor);
        }
        return out + end - anchor;
    }

    private static int literalsTag(int count, byte[] target, int to) {
        int countBytes = ((60 - count) >>> 31) + ((256 - count) >>> 31);
        putInt(target, to, Math.min(count - 1, 59 + countBytes) << 2 | (count - 1) << 8);
        return to + 1 + countBytes;
    }

    private static int copy(int distance, int length, byte[] target, int to) {
        int out = to;
        int left = length;
        while (left > 64) {
            // The last piece must keep four bytes, which the short form needs.
            int piece = Math.min(64, left - 4);
            putInt(target, out, 2 | (piece - 1) << 2 | distance << 8);
            out += 3;
            left -= piece;
        }
        int isWide = (11 - left | 2047 - distance) >> 31;
        int narrowTag = 1 | (left - 4) << 2 | (distance >>> 3) & 0xE0;
        int wideTag = 2 | (left - 1) << 2;
        putInt(target, out, wideTag & isWide | narrowTag & ~isWide | distance << 8);
        return out + 2 - isWide;
    }
}
