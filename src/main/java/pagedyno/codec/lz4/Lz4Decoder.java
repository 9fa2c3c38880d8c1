package pagedyno.codec.lz4;

import static pagedyno.kernel.bytes.LittleEndian.longAt;
import static pagedyno.kernel.bytes.LittleEndian.putLong;
import static pagedyno.kernel.bytes.LittleEndian.u16At;

import java.util.Arrays;
import pagedyno.codec.CorruptInputException;
import pagedyno.kernel.bytes.Copies;

/**
 * Decodes an LZ4 block. Unlike liblz4 it refuses distance 0, which would leak what the target held before.
 *
 * <p>The JIT's output shaped the fast loop. It keeps input and output in one array, and is left for anything rare: with
 * two arrays, or the rare cases inside, it spilled its registers and ran at half the speed of liblz4. That array is our
 * own for a short block. A long block is copied to the end of the target, and decoded there until the output catches up.
 *
 * <pre>
 * | output ... | at least GAP | ... input | GAP zeros, which end any count and any loop |
 * </pre>
 */
final class Lz4Decoder {
    private static final int SHORT_BLOCK = 1 << 15;

    /** The longest match that a token states. Further bytes then add to it. */
    private static final int OPEN_LENGTH = 19;

    /** More than a sequence without a count byte of 255 can take or give, with its overshoot. */
    private static final int GAP = 640;

    private final byte[] own = new byte[2 * (SHORT_BLOCK + GAP)];

    /** Where the fast loop stopped. */
    private int stoppedIn;

    private int stoppedOut;

    void decode(byte[] source, int from, int sourceLength, byte[] target, int to, int length) {
        if (Math.max(sourceLength, length) <= SHORT_BLOCK) {
            decode(source, from, from + sourceLength, own, 0, length, own.length);
            System.arraycopy(own, 0, target, to, length);
        } else {
            Arrays.fill(target, to + Math.max(0, length - GAP), to + length, (byte) 0);
            decode(source, from, from + sourceLength, target, to, to + length, to + length);
        }
    }

    /** Finishes each sequence that the fast loop stops in, from the source itself and with every check. */
    private void decode(byte[] source, int from, int sourceEnd, byte[] work, int start, int end, int roomEnd) {
        int toCopy = roomEnd - GAP - sourceEnd;
        boolean fast = roomEnd - start - 2 * GAP >= sourceEnd - from;
        if (fast) {
            System.arraycopy(source, from, work, from + toCopy, sourceEnd - from);
        }
        for (int in = from, out = start; ; ) {
            long length = 0;
            fast = fast && in + toCopy - out >= GAP;
            if (fast) {
                length = commonSequences(work, in + toCopy, out, start);
                in = stoppedIn - toCopy;
                out = stoppedOut;
            }
            if (length == 0 && in < sourceEnd) {
                length = (source[in] & 15) + 4L;
                long literals = (source[in++] & 0xFFL) >>> 4;
                for (int more = literals == 15 ? 255 : 0; more == 255 && in < sourceEnd; literals += more) {
                    more = source[in++] & 0xFF;
                }
                if (literals > sourceEnd - in || literals > end - out) {
                    throw new CorruptInputException("LZ4 literals overrun the block", in - from);
                }
                System.arraycopy(source, in, work, out, (int) literals);
                in += (int) literals;
                out += (int) literals;
            }
            if (sourceEnd - in < 2) {
                if (in == sourceEnd && out == end && length > 0) {
                    return;
                }
                throw new CorruptInputException("LZ4 block is cut short", Math.min(in, sourceEnd) - from);
            }
            int distance = u16At(source, in);
            in += 2;
            for (int more = length == OPEN_LENGTH ? 255 : 0; more == 255 && in < sourceEnd; length += more) {
                more = source[in++] & 0xFF;
            }
            if (distance == 0 || distance > out - start || length > end - out) {
                throw new CorruptInputException("LZ4 match lies outside the output", in - from);
            }
            Copies.match(work, out, distance, (int) length, roomEnd);
            out += (int) length;
        }
    }

    /** Stops at a token, and returns 0; or at a distance, and returns the length that its token gave. */
    private int commonSequences(byte[] work, int from, int to, int start) {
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
            // One sign bit for three tests: too near for a word copy, before the start, and too near the input.
            if (((distance - Long.BYTES) | (out - distance - start) | (in - out - GAP)) < 0) {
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

    private int place(int in, int out, int length) {
        stoppedIn = in;
        stoppedOut = out;
        return length;
    }
}
