package pagedyno.codec.lz4;

import static pagedyno.kernel.bytes.LittleEndian.longAt;
import static pagedyno.kernel.bytes.LittleEndian.putLong;
import static pagedyno.kernel.bytes.LittleEndian.u16At;

import pagedyno.codec.CorruptInputException;
import pagedyno.kernel.bytes.Copies;

/**
 * Decodes an LZ4 block. Unlike liblz4 it refuses distance 0, which would leak what the target held before.
 *
 * <p>The JIT's output shaped the fast path. It keeps input and output in one array, between fixed limits, and leaves its
 * loop for anything rare: with two arrays, or the rare cases inside, the loop spilled its registers and ran at half the
 * speed of liblz4. Large blocks, and faulty ones, go through the careful decoder.
 */
final class Lz4Decoder {
    private static final int MAX_FAST = 1 << 15;

    /** The longest match that a token states. Further bytes then add to it. */
    private static final int OPEN_LENGTH = 19;

    /** More than a sequence without a count byte of 255 can take or give, with its overshoot. */
    private static final int SLACK = 1024;

    private static final int INPUT_END = 2 * MAX_FAST + SLACK;

    /**
     * <pre>
     * | output from 0, up to MAX_FAST | SLACK | ... input, which ends at INPUT_END | zeros, which end any count and any loop |
     * </pre>
     */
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

    /** Finishes each sequence that {@link #commonSequences} stops in. Returns the length of the output, or -1. */
    private static int decodeFast(byte[] work, int from) {
        for (int in = from, out = 0; ; ) {
            long place = commonSequences(work, in, out);
            in = (int) (place >>> 40);
            out = (int) (place >>> 16) & 0xFFFFFF;
            int length = (char) place;
            if (length == 0) {
                length = (work[in++] & 15) + 4;
                int literals = 15;
                for (int more = 255; more == 255; literals += more) {
                    more = work[in++] & 0xFF;
                }
                if (in + literals > INPUT_END || out + literals > MAX_FAST) {
                    return -1;
                }
                System.arraycopy(work, in, work, out, literals);
                in += literals;
                out += literals;
            }
            if (in >= INPUT_END) {
                return in == INPUT_END ? out : -1;
            }
            int distance = u16At(work, in);
            in += 2;
            for (int more = length == OPEN_LENGTH ? 255 : 0; more == 255; length += more) {
                more = work[in++] & 0xFF;
            }
            if (distance == 0 || distance > out || out + length > MAX_FAST) {
                return -1;
            }
            Copies.matchWithSlack(work, out, distance, length);
            out += length;
        }
    }

    /** Stops at a token, with length 0; or at a distance, with the length that its token gave. */
    private static long commonSequences(byte[] work, int from, int to) {
        int in = from;
        int out = to;
        for (long word = longAt(work, in); ; word = longAt(work, in)) {
            int literals = (int) word >>> 4 & 15;
            int length = ((int) word & 15) + 4;
            if (literals < Long.BYTES) {
                putLong(work, out, word >>> 8);
                in += literals + 1;
                out += literals;
            } else {
                // A count byte follows only after 15, and a mask spares that branch.
                int extended = (literals + 1) >>> 4;
                literals += (int) word >>> 8 & 0xFF & -extended;
                if (literals == 15 + 255) {
                    return place(in, out, 0);
                }
                in += 1 + extended;
                int end = in + literals;
                out -= in;
                do {
                    Copies.thirtyTwo(work, in, work, in + out);
                    in += 32;
                } while (Copies.isBefore(in, end));
                in = end;
                out += end;
            }
            int fields = (int) longAt(work, in);
            int distance = fields & 0xFFFF;
            // One sign bit for three tests: too near for a word copy, before the start, and past the limit.
            if (((distance - Long.BYTES) | (out - distance) | (MAX_FAST - out)) < 0) {
                return place(in, out, length);
            }
            Copies.sixteen(work, out - distance, work, out);
            if (length > 16) {
                if (length == OPEN_LENGTH) {
                    int more = fields >>> 16 & 0xFF;
                    if (more == 255) {
                        return place(in, out, length);
                    }
                    in++;
                    length += more;
                }
                Copies.repeatWords(work, out + 16, distance, out + length);
            }
            in += 2;
            out += length;
        }
    }

    private static long place(int in, int out, int length) {
        return (long) in << 40 | (long) out << 16 | length;
    }

    private static void decodeCarefully(
            byte[] source, int sourceStart, int sourceEnd, byte[] target, int targetStart, int targetEnd) {
        int in = sourceStart;
        int out = targetStart;
        while (in < sourceEnd) {
            int offset = in - sourceStart;
            int token = source[in++] & 0xFF;
            long literals = (long) token >>> 4;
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
            long length = (token & 15) + 4L;
            for (int more = length == OPEN_LENGTH ? 255 : 0; more == 255 && in < sourceEnd; length += more) {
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
