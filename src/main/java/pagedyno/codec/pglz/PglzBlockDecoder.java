package pagedyno.codec.pglz;

import static pagedyno.kernel.bytes.LittleEndian.intAt;
import static pagedyno.kernel.bytes.LittleEndian.longAt;
import static pagedyno.kernel.bytes.LittleEndian.putLong;

import pagedyno.codec.CorruptInputException;
import pagedyno.codec.pglz.format.PglzDecoder;
import pagedyno.codec.pglz.format.PglzWriter;
import pagedyno.kernel.bytes.Bits;
import pagedyno.kernel.bytes.Copies;
import pagedyno.kernel.bytes.Slices;

/**
 * Decodes all but the last groups of a small block in one array, between fixed limits, and leaves its loop for anything
 * rare. That keeps the loop's state in registers, and gains a fifth. {@link PglzDecoder} does the rest, and judges faults.
 */
final class PglzBlockDecoder {
    private static final int MAX_FAST = 1 << 15;

    /** More than a group of eight references can give, with its overshoot. */
    private static final int GROUP_OUTPUT = 2400;

    private static final int INPUT_END = 2 * MAX_FAST + GROUP_OUTPUT;

    /** A group that starts here, and the word read after it, end within the input. */
    private static final int LAST_GROUP = INPUT_END - 1 - 8 * 3 - Long.BYTES;

    /** A set bit sits above a group's control bits, and so counts them. */
    private static final int GROUP_DONE = 1;

    /**
     * <pre>
     * | output from 0, up to MAX_FAST | GROUP_OUTPUT | ... input, which ends at INPUT_END | slack |
     * </pre>
     */
    private final byte[] work = new byte[INPUT_END + Copies.SLACK];

    void decode(byte[] source, int from, int sourceLength, byte[] target, int to, int length) {
        Slices.check(source, from, sourceLength, target, to, length);
        if (Math.max(sourceLength, length) <= MAX_FAST) {
            System.arraycopy(source, from, work, INPUT_END - sourceLength, sourceLength);
            if (decodeFast(work, INPUT_END - sourceLength, length)) {
                System.arraycopy(work, 0, target, to, length);
                return;
            }
        }
        PglzDecoder.decode(source, from, sourceLength, target, to, length);
    }

    private static boolean decodeFast(byte[] work, int from, int length) {
        for (int in = from, out = 0, control = GROUP_DONE; ; control >>>= 1) {
            long place = commonItems(work, in, out, control);
            in = (int) (place >>> 40);
            out = (int) (place >>> 16) & 0xFFFFFF;
            control = (char) place;
            if (control == GROUP_DONE) {
                return out < length && finish(work, in, out, length);
            }
            int reference = intAt(work, in);
            int distance = PglzDecoder.distance(reference);
            int isLong = Bits.isLess(14, reference & 0x0F);
            int count = (reference & 0x0F) + 3 + (reference >>> 16 & 0xFF & -isLong);
            if (distance == 0 || distance > out) {
                return false;
            }
            Copies.match(work, out, distance, count, work.length);
            in += 2 + isLong;
            out += count;
        }
    }

    private static boolean finish(byte[] work, int in, int out, int length) {
        try {
            PglzDecoder.decodeAfterHistory(work, in, INPUT_END - in, work, out, length - out);
            return true;
        } catch (CorruptInputException judgedAgainFromTheStart) {
            return false;
        }
    }

    /** Stops between two groups, or at a reference that is very near, repeats itself at length, or is faulty. */
    private static long commonItems(byte[] work, int from, int to, int firstControl) {
        int in = from;
        int out = to;
        int control = firstControl;
        for (long word = longAt(work, in); ; word = longAt(work, in)) {
            int literals = Integer.numberOfTrailingZeros(control);
            putLong(work, out, word);
            in += literals;
            out += literals;
            control >>>= literals;
            int reference = (int) longAt(work, in);
            if (control == GROUP_DONE) {
                if (in > LAST_GROUP || out > MAX_FAST) {
                    break;
                }
                control = (reference & 0xFF) | GROUP_DONE << Byte.SIZE;
                in++;
                continue;
            }
            int length = (reference & 0x0F) + 3;
            int distance = PglzDecoder.distance(reference);
            if (((distance - Long.BYTES) | (out - distance)) < 0) {
                break;
            }
            Copies.sixteen(work, out - distance, work, out);
            if (length > 16) {
                int isLong = Bits.isLess(PglzWriter.MAX_SHORT_MATCH, length);
                length += reference >>> 16 & 0xFF & -isLong;
                if (length > 4 * distance && length > Copies.LONG_MATCH) {
                    break;
                }
                in += isLong;
                Copies.repeatWords(work, out + 16, distance, out + length);
            }
            in += 2;
            out += length;
            control >>>= 1;
        }
        return (long) in << 40 | (long) out << 16 | control;
    }
}
