package pagedyno.codec.pglz.format;

import static pagedyno.kernel.bytes.LittleEndian.intAt;

import pagedyno.codec.CorruptInputException;
import pagedyno.kernel.bytes.Copies;
import pagedyno.kernel.bytes.Slices;

/** Accepts exactly the streams that PostgreSQL's decoder accepts with {@code check_complete}. */
public final class PglzDecoder {
    /** A group of eight long references, and the word read after it. */
    private static final int GROUP_INPUT = 1 + 8 * 3 + Long.BYTES;

    /** What a group may write after its last long reference: short ones, and the overshoot. */
    private static final int GROUP_OUTPUT = 8 * 17 + Copies.SLACK + Long.BYTES;

    /** Sits above a group's control bits, and so counts them. */
    private static final int GROUP_END = 0x100;

    private PglzDecoder() {}

    public static void decode(
            byte[] source, int sourceOffset, int sourceLength, byte[] target, int targetOffset, int targetLength) {
        decode(source, sourceOffset, sourceLength, target, targetOffset, targetLength, targetOffset, true);
    }

    /** Decodes after a history that the target already holds from index 0. The stream must fit the length exactly. */
    public static void decodeAfterHistory(
            byte[] source, int sourceOffset, int sourceLength, byte[] target, int targetOffset, int targetLength) {
        decode(source, sourceOffset, sourceLength, target, targetOffset, targetLength, 0, false);
    }

    public static int distance(int reference) {
        return (reference & 0xF0) << 4 | ((reference >>> 8) & 0xFF);
    }

    private static void decode(
            byte[] source,
            int sourceOffset,
            int sourceLength,
            byte[] target,
            int targetOffset,
            int targetLength,
            int oldest,
            boolean cutsToFit) {
        Slices.check(source, sourceOffset, sourceLength, target, targetOffset, targetLength);
        int sourceEnd = sourceOffset + sourceLength;
        int targetEnd = targetOffset + targetLength;
        int in = sourceOffset;
        int out = targetOffset;
        int control = 1;

        // A run of literals is one word copy, so there is no branch for each control bit.
        groups:
        while (in <= sourceEnd - GROUP_INPUT && out <= targetEnd - GROUP_OUTPUT) {
            control = (source[in++] & 0xFF) | GROUP_END;
            while (true) {
                int literals = Integer.numberOfTrailingZeros(control);
                Copies.eight(source, in, target, out);
                in += literals;
                out += literals;
                control >>>= literals;
                if (control == 1) {
                    break;
                }
                int reference = intAt(source, in);
                int length = (reference & 0x0F) + 3;
                int distance = distance(reference);
                if (distance == 0 || distance > out - oldest) {
                    break groups;
                }
                if (length == 18) {
                    length += (reference >>> 16) & 0xFF;
                    if (length > targetEnd - GROUP_OUTPUT - out) {
                        break groups;
                    }
                    in++;
                }
                if (length > Copies.LONG_MATCH) {
                    Copies.match(target, out, distance, length, targetEnd);
                } else {
                    Copies.matchWithSlack(target, out, distance, length);
                }
                in += 2;
                out += length;
                control >>>= 1;
            }
        }

        while (in < sourceEnd && out < targetEnd) {
            if (control == 1) {
                control = (source[in++] & 0xFF) | GROUP_END;
                continue;
            }
            if ((control & 1) == 0) {
                target[out++] = source[in++];
            } else {
                int length = (source[in] & 0x0F) + 3;
                int size = length == 18 ? 3 : 2;
                if (size > sourceEnd - in) {
                    throw new CorruptInputException("pglz reference is cut short", in - sourceOffset);
                }
                int distance = (source[in] & 0xF0) << 4 | (source[in + 1] & 0xFF);
                if (distance == 0 || distance > out - oldest) {
                    throw new CorruptInputException("pglz reference points outside the output", in - sourceOffset);
                }
                length += size == 3 ? source[in + 2] & 0xFF : 0;
                if (length > targetEnd - out && !cutsToFit) {
                    break;
                }
                // PostgreSQL cuts a last reference to fit, and calls that no error.
                length = Math.min(length, targetEnd - out);
                Copies.match(target, out, distance, length, targetEnd);
                in += size;
                out += length;
            }
            control >>>= 1;
        }
        if (in != sourceEnd || out != targetEnd) {
            throw new CorruptInputException("pglz stream does not hold " + targetLength + " bytes", in - sourceOffset);
        }
    }
}
