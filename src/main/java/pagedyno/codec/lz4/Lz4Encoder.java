package pagedyno.codec.lz4;

import static pagedyno.bytes.LittleEndian.longAt;
import static pagedyno.bytes.LittleEndian.putU16;

import pagedyno.bytes.Copies;
import pagedyno.bytes.Matches;
import pagedyno.history.SlotTable;

/** A greedy LZ4 encoder with one candidate a position. */
final class Lz4Encoder {
    /** No match starts later. The format asks for 12; with 20, two more words still leave the last 5 literals. */
    private static final int MARGIN = 20;

    /** The step grows by one for each 64 bytes without a match. */
    private static final int SKIP_SHIFT = 6;

    private final char[] slots = SlotTable.create();
    private int written;

    /** Returns where the output ends. */
    int encode(byte[] source, int start, int end, byte[] target, int targetOffset) {
        int anchor = start;
        written = targetOffset;
        for (int base = start; base < end - MARGIN; ) {
            int stop = base + Math.min(SlotTable.WINDOW, end - MARGIN - base);
            SlotTable.clear(slots);
            anchor = window(source, anchor, base, stop, target);
            base = Math.max(anchor, stop);
        }
        int literals = end - anchor;
        target[written] = (byte) (Math.min(literals, 15) << 4);
        int out = more(target, written + 1, literals);
        System.arraycopy(source, anchor, target, out, literals);
        return out + literals;
    }

    /** Writes the matches that start from {@code base} up to {@code stop}, and returns where the last ends. */
    private int window(byte[] source, int firstLiteral, int base, int stop, byte[] target) {
        char[] table = slots;
        int anchor = firstLiteral;
        int out = written;
        int at = base + 1;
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
            int extra = matchEnd - at - 4;
            int token = Math.min(extra, 15);
            if (literals <= 8) {
                target[out++] = (byte) (literals << 4 | token);
                Copies.eight(source, anchor, target, out);
            } else {
                target[out] = (byte) (Math.min(literals, 15) << 4 | token);
                out = more(target, out + 1, literals);
                Copies.literalsWithSlack(source, anchor, target, out, literals);
            }
            putU16(target, out + literals, distance);
            out = more(target, out + literals + 2, extra);
            at = matchEnd;
            anchor = at;
        }
        written = out;
        return anchor;
    }

    /** Writes what a token's four bits leave of a count. The first byte is always written, which spares a branch. */
    private static int more(byte[] target, int to, int count) {
        target[to] = (byte) (count - 15);
        return count < 15 + 255 ? to + ((14 - count) >>> 31) : manyMore(target, to, count - 15);
    }

    private static int manyMore(byte[] target, int to, int count) {
        int out = to;
        for (; count >= 255; count -= 255) {
            target[out++] = -1;
        }
        target[out] = (byte) count;
        return out + 1;
    }
}
