package pagedyno.codec.lz4;

import static pagedyno.bytes.LittleEndian.u16At;

import pagedyno.bytes.Copies;
import pagedyno.codec.CorruptInputException;

/**
 * Decodes an LZ4 block. Unlike liblz4 it refuses distance 0, which would leak what the target held before.
 *
 * <p>The fast loop keeps input and output in one array, between fixed limits, and so needs four registers of state; on
 * the caller's two arrays it spilled. Large blocks, and all that the fast loop dislikes, go through the careful one.
 */
final class Lz4Decoder {
    private static final int MAX_FAST = 1 << 15;
    private static final int SLACK = 4 * Copies.SLACK;
    private static final int INPUT_END = 2 * (MAX_FAST + SLACK);

    /** The output from index 0, and the input up to {@code INPUT_END}. Zeros follow, which end any count. */
    private final byte[] work = new byte[INPUT_END + SLACK];

    void decode(byte[] source, int from, int sourceLength, byte[] target, int to, int length) {
        if (sourceLength > 0 && Math.max(sourceLength, length) <= MAX_FAST) {
            System.arraycopy(source, from, work, INPUT_END - sourceLength, sourceLength);
            if (decodeFast(work, INPUT_END - sourceLength) == length) {
                System.arraycopy(work, 0, target, to, length);
                return;
            }
        }
        decodeCarefully(source, from, from + sourceLength, target, to, to + length);
    }

    /** Returns the length of the output, or -1. */
    private static int decodeFast(byte[] work, int from) {
        int in = from;
        int out = 0;
        while (true) {
            int token = work[in++];
            int literals = token >>> 4 & 15;
            if (literals < 15) {
                Copies.sixteen(work, in, work, out);
            } else {
                int more;
                do {
                    more = work[in++] & 0xFF;
                    literals += more;
                } while (more == 255);
                if (in + literals > INPUT_END || out + literals > MAX_FAST) {
                    return -1;
                }
                Copies.literalsWithSlack(work, in, work, out, literals);
            }
            in += literals;
            out += literals;
            if (in >= INPUT_END) {
                return in == INPUT_END ? out : -1;
            }
            int distance = u16At(work, in);
            in += 2;
            int length = (token & 15) + 4;
            if (length == 19) {
                int more;
                do {
                    more = work[in++] & 0xFF;
                    length += more;
                } while (more == 255);
            }
            if (Integer.compareUnsigned(distance - 1, out) >= 0 || out + length > MAX_FAST) {
                return -1;
            }
            Copies.matchWithSlack(work, out, distance, length);
            out += length;
        }
    }

    private static void decodeCarefully(
            byte[] source, int sourceStart, int sourceEnd, byte[] target, int targetStart, int targetEnd) {
        int in = sourceStart;
        int out = targetStart;
        while (in < sourceEnd) {
            int offset = in - sourceStart;
            int token = source[in++] & 0xFF;
            long literals = token >>> 4;
            for (int more = literals == 15 ? 255 : 0; more == 255 && in < sourceEnd; literals += more) {
                more = source[in++] & 0xFF;
            }
            if (literals > sourceEnd - in || literals > targetEnd - out) {
                throw new CorruptInputException("LZ4 literals overrun the block", offset);
            }
            System.arraycopy(source, in, target, out, (int) literals);
            in += (int) literals;
            out += (int) literals;
            if (in == sourceEnd && out == targetEnd) {
                return;
            }
            if (sourceEnd - in < 2) {
                break;
            }
            int distance = u16At(source, in);
            in += 2;
            long length = (token & 15) + 4;
            for (int more = length == 19 ? 255 : 0; more == 255 && in < sourceEnd; length += more) {
                more = source[in++] & 0xFF;
            }
            if (distance == 0 || distance > out - targetStart || length > targetEnd - out) {
                throw new CorruptInputException("LZ4 match lies outside the output", offset);
            }
            Copies.match(target, out, distance, (int) length, targetEnd);
            out += (int) length;
        }
        throw new CorruptInputException("LZ4 block is cut short", in - sourceStart);
    }
}
