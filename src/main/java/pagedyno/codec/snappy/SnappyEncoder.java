package pagedyno.codec.snappy;

import static pagedyno.kernel.bytes.LittleEndian.putInt;
import static pagedyno.kernel.bytes.LittleEndian.putLong;

import pagedyno.kernel.bytes.Bits;
import pagedyno.kernel.bytes.Copies;
import pagedyno.kernel.bytes.Spans;
import pagedyno.kernel.history.SweepParser;

/** Writes matches as Snappy elements. */
final class SnappyEncoder extends SweepParser {
    private static final int NARROW_LENGTH = 11;
    private static final int NARROW_DISTANCE = 2047;

    /** Its library gives up on random bytes twice as fast as LZ4's does. */
    SnappyEncoder() {
        super(6);
    }

    /** Returns where the output ends. */
    int encodeWithLength(byte[] source, int from, int length, byte[] target, int to) {
        int out = to;
        int left = length;
        for (; left >= 0x80; left >>>= 7) {
            target[out++] = (byte) (left | 0x80);
        }
        target[out++] = (byte) left;
        return encode(source, from, length, target, out);
    }

    @Override
    protected int sequence(byte[] bytes, int from, int literals, int distance, int length, byte[] output, int to) {
        int out;
        if (literals <= SPAN) {
            // With no literals the copy's tag overwrites this one, which spares a branch.
            output[to] = (byte) ((literals - 1) << 2);
            Spans.BEST.copy(bytes, from, output, to + 1);
            out = to + Bits.isLess(0, literals);
        } else {
            out = literalsTag(literals, output, to);
            copyLiterals(bytes, from, literals, output, out);
        }
        return copy(distance, length, output, out + literals);
    }

    @Override
    protected int finish(byte[] bytes, int from, int literals, byte[] output, int to) {
        int out = literals == 0 ? to : literalsTag(literals, output, to);
        System.arraycopy(bytes, from, output, out, literals);
        return out + literals;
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
