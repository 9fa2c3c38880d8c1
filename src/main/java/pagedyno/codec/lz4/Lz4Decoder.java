package pagedyno.codec.lz4;

import static pagedyno.bytes.LittleEndian.u16At;

import pagedyno.bytes.Copies;
import pagedyno.codec.CorruptInputException;

/** Decodes an LZ4 block. Unlike liblz4 it refuses distance 0, which would leak what the target held before. */
final class Lz4Decoder {
    /** A token, short literals, a distance, a byte of match length, and the overshoot. */
    private static final int SHORT_INPUT = 18 + Copies.SLACK;

    /** Short literals, a short match, and the overshoot. */
    private static final int SHORT_OUTPUT = 14 + 18 + Copies.SLACK;

    private Lz4Decoder() {}

    static void decode(byte[] source, int sourceStart, int sourceEnd, byte[] target, int targetStart, int targetEnd) {
        int inStop = sourceEnd - SHORT_INPUT;
        int outStop = targetEnd - SHORT_OUTPUT;
        int in = sourceStart;
        int out = targetStart;
        while (in < inStop && out < outStop) {
            int token = source[in] & 0xFF;
            int literals = token >>> 4;
            int next = in + 1;
            if (literals < 15) {
                Copies.sixteen(source, next, target, out);
            } else {
                int more;
                do {
                    more = source[next++] & 0xFF;
                    literals += more;
                } while (more == 255 && literals < inStop - next);
                if (literals > inStop - next || literals > outStop - out) {
                    break;
                }
                System.arraycopy(source, next, target, out, literals);
            }
            next += literals;
            int to = out + literals;
            int distance = u16At(source, next);
            next += 2;
            int length = (token & 15) + 4;
            if (length == 19) {
                int more;
                do {
                    more = source[next++] & 0xFF;
                    length += more;
                } while (more == 255 && next < inStop && length < outStop - to);
                if (more == 255 || length > outStop - to) {
                    break;
                }
            }
            if (distance == 0 || to - distance < targetStart) {
                break;
            }
            Copies.matchWithSlack(target, to, distance, length);
            in = next;
            out = to + length;
        }
        decodeCarefully(source, sourceStart, in, sourceEnd, target, targetStart, out, targetEnd);
    }

    private static void decodeCarefully(
            byte[] source, int sourceStart, int from, int sourceEnd, byte[] target, int targetStart, int to, int targetEnd) {
        int in = from;
        int out = to;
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
