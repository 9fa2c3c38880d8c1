package pagedyno.codec.snappy;

import static pagedyno.kernel.bytes.LittleEndian.putInt;
import static pagedyno.kernel.bytes.LittleEndian.putLong;

import pagedyno.kernel.bytes.Bits;
import pagedyno.kernel.bytes.Copies;
import pagedyno.kernel.history.GreedyParser;

/** A greedy Snappy encoder with one candidate a position. */
final class SnappyEncoder {
    private static final int NARROW_LENGTH = 11;
    private static final int NARROW_DISTANCE = 2047;

    private final GreedyParser parser = new GreedyParser();
    private int anchor;

    /** Returns where the output ends. */
    int encode(byte[] source, int start, int end, byte[] target, int targetOffset) {
        int out = targetOffset;
        int length = end - start;
        for (; length >= 0x80; length >>>= 7) {
            target[out++] = (byte) (length | 0x80);
        }
        target[out++] = (byte) length;
        anchor = start;
        for (int base = start; base < end; base += length) {
            length = Math.min(GreedyParser.WINDOW, end - base);
            out = write(source, base, end, parser.parse(source, base, length), target, out);
        }
        if (anchor < end) {
            out = literalsTag(end - anchor, target, out);
            System.arraycopy(source, anchor, target, out, end - anchor);
        }
        return out + end - anchor;
    }

    private int write(byte[] source, int base, int end, int count, byte[] target, int to) {
        int in = anchor;
        int out = to;
        for (int i = 0; i < count; i++) {
            long match = parser.match(i);
            int literals = base + GreedyParser.start(match) - in;
            if (((32 - literals) | (end - 32 - in)) >= 0) {
                // With no literals the copy's tag overwrites this one, which spares a branch.
                target[out] = (byte) ((literals - 1) << 2);
                Copies.thirtyTwo(source, in, target, out + 1);
                out += Bits.isLess(0, literals);
            } else if (literals > 0) {
                out = literalsTag(literals, target, out);
                Copies.words(source, in, target, out, literals);
            }
            out = copy(GreedyParser.distance(match), GreedyParser.length(match), target, out + literals);
            in += literals + GreedyParser.length(match);
        }
        anchor = in;
        return out;
    }

    private static int literalsTag(int count, byte[] target, int to) {
        int countBytes = count <= 60 ? 0 : Integer.BYTES - (Integer.numberOfLeadingZeros(count - 1) >>> 3);
        putLong(target, to, Math.min(count - 1, 59 + countBytes) << 2 | (count - 1L) << 8);
        return to + 1 + countBytes;
    }

    private static int copy(int distance, int length, byte[] target, int to) {
        int out = to;
        int left = length;
        while (Copies.isBefore(64, left)) {
            // The last piece must keep four bytes, which the short form needs.
            int piece = Math.min(64, left - 4);
            putInt(target, out, 2 | (piece - 1) << 2 | distance << 8);
            out += 3;
            left -= piece;
        }
        // All ones where the length or the distance is too much for the narrow form.
        int isWide = ((NARROW_LENGTH - left) | (NARROW_DISTANCE - distance)) >> 31;
        int narrowTag = 1 | (left - 4) << 2 | ((distance >>> 3) & 0xE0);
        int wideTag = 2 | (left - 1) << 2;
        putInt(target, out, (wideTag & isWide) | (narrowTag & ~isWide) | distance << 8);
        return out + 2 - isWide;
    }
}
