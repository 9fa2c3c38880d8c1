package pagedyno.codec.pglz.format;

import static pagedyno.kernel.bytes.LittleEndian.putInt;

import pagedyno.codec.BlockCodec;
import pagedyno.kernel.bytes.Bits;
import pagedyno.kernel.bytes.Copies;
import pagedyno.kernel.bytes.Slices;

/**
 * Writes a pglz stream: groups of a control byte and up to eight items, with no header and no end mark.
 *
 * <pre>
 * control     76543210                    bit i is set where item i is a reference
 * literal     xxxxxxxx
 * reference   ddddllll dddddddd           length l + 3 (3-17), distance d (1-4095), high bits first
 *             dddd1111 dddddddd llllllll  length l + 18 (18-273)
 * </pre>
 */
public final class PglzWriter {
    public static final int MIN_MATCH = 3;
    public static final int MAX_MATCH = 273;

    /** The longest that needs no third byte. */
    public static final int MAX_SHORT_MATCH = 17;

    private int out;
    private int controlAt;
    private int control;

    /** Items in the open group; 8 where the next item must open one. */
    private int items;

    public static int maxLength(int length) {
        return Slices.checkLength(length) + length / 8 + 32;
    }

    public void start(int targetOffset) {
        out = targetOffset;
        items = 8;
    }

    /** Returns where the output would end after this many more literals, or a little less. */
    public int endAfter(int literals) {
        return out + literals + literals / 8;
    }

    /** Writes literals and then a reference. The source must have 8 readable bytes after the literals. */
    public void sequence(byte[] source, int from, int literals, int distance, int length, byte[] target) {
        int in = from;
        int left = literals;
        int at = out;
        int used = items;
        if (left >= 8) {
            Copies.eight(source, in, target, at);
            at += 8 - used;
            in += 8 - used;
            left -= 8 - used;
            for (; Copies.isBefore(7, left); left -= 8, in += 8, at += 9) {
                target[at] = 0;
                Copies.eight(source, in, target, at + 1);
            }
            used = 8;
        }
        // Whether a group ends among the literals is a coin toss to the CPU, so masks decide it.
        int before = Math.min(left, 8 - used);
        int opens = (used + left) >>> 3;
        Copies.eight(source, in, target, at);
        Copies.eight(source, in + before, target, at + before + opens);
        int slot = (used + left) & 7;
        controlAt += (at + before - controlAt) & -opens;
        control = (control & (opens - 1)) | 1 << slot;
        target[controlAt] = (byte) control;
        items = slot + 1;
        at += left + opens;
        putInt(
                target,
                at,
                Math.min(length - 3, 15) | ((distance >>> 4) & 0xF0) | (distance & 0xFF) << 8 | (length - 18) << 16);
        out = at + 2 + Bits.isLess(MAX_SHORT_MATCH, length);
    }

    /** Writes literals one by one: for the end of the source, where no word can be read. */
    public void literals(byte[] source, int from, int end, byte[] target) {
        for (int in = from; in < end; in++) {
            if (items == 8) {
                controlAt = out++;
                target[controlAt] = 0;
                control = 0;
                items = 0;
            }
            target[out++] = source[in];
            items++;
        }
    }

    /** Writes the last literals. Returns the stream's length, or a refusal where it would reach {@code limit}. */
    public int finish(byte[] source, int from, int end, byte[] target, int targetOffset, int limit) {
        if (endAfter(end - from) >= limit) {
            return BlockCodec.REFUSED;
        }
        literals(source, from, end, target);
        return out < limit ? out - targetOffset : BlockCodec.REFUSED;
    }
}
