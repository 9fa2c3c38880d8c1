package pagedyno.codec.snappy;

import static pagedyno.kernel.bytes.LittleEndian.intAt;

import pagedyno.codec.CorruptInputException;
import pagedyno.kernel.bytes.Copies;
import pagedyno.kernel.bytes.Slices;

/** Decodes a raw Snappy block, including the forms that no common encoder writes. */
final class SnappyDecoder {
    /** A tag, the most bytes that it can stand for, and the overshoot. */
    private static final int MARGIN = 1 + 64 + Copies.SLACK;

    private static final int LONGEST_COPY = 64;
    private static final int WIDE_BYTES = 3;

    /** A block that shrank by more than this is mostly long matches, whose pieces are quicker to copy as one. */
    private static final int MOSTLY_LONG = 12;

    private static final int LITERALS = 0;
    private static final int NARROW_COPY = 1;
    private static final int WIDE_COPY = 2;

    private SnappyDecoder() {}

    static void decode(byte[] source, int sourceStart, int sourceEnd, byte[] target, int targetStart, int targetEnd) {
        int in = skipLength(source, sourceStart, sourceEnd, targetEnd - targetStart);
        int out = targetStart;
        boolean joinsPieces = sourceEnd - sourceStart < (targetEnd - targetStart) / MOSTLY_LONG;
        int fastEnd = joinsPieces ? 0 : sourceEnd;
        while (in < sourceEnd) {
            while (in <= fastEnd - MARGIN && out <= targetEnd - MARGIN) {
                int element = intAt(source, in);
                if ((element & 3) == LITERALS) {
                    int count = ((element >>> 2) & 63) + 1;
                    if (count > 60) {
                        break;
                    }
                    Copies.literalsWithSlack(source, in + 1, target, out, count);
                    in += 1 + count;
                    out += count;
                    element = intAt(source, in);
                    if ((element & 3) == LITERALS || out > targetEnd - MARGIN) {
                        continue;
                    }
                }
                // The two common forms of copy alternate at random, so masks tell them apart.
                int kind = element & 3;
                int isNarrow = kind - WIDE_COPY;
                int length = ((element >>> 2) & (63 ^ (isNarrow & 56))) + 1 + (isNarrow & 3);
                int distance = ((element >>> 8) & (0xFFFF ^ (isNarrow & 0xFF00))) | ((element << 3) & isNarrow & 0x700);
                if (kind == 3 || distance == 0 || distance > out - targetStart) {
                    break;
                }
                Copies.matchWithSlack(target, out, distance, length);
                in += 1 + kind;
                out += length;
            }

            // One element with every check: a rare form, a faulty one, or one near the end.
            int offset = in - sourceStart;
            int tag = source[in++] & 0xFF;
            int kind = tag & 3;
            int code = tag >>> 2;
            int fieldBytes = kind == LITERALS ? Math.max(0, code - 59) : 1 << (kind - 1);
            if (fieldBytes > sourceEnd - in) {
                throw new CorruptInputException("Snappy element is cut short", offset);
            }
            long field = 0;
            for (int i = 0; i < fieldBytes; i++) {
                field |= (source[in++] & 0xFFL) << (8 * i);
            }
            if (kind == LITERALS) {
                long count = (fieldBytes == 0 ? code : field) + 1;
                if (count > sourceEnd - in || count > targetEnd - out) {
                    throw new CorruptInputException("Snappy literals overrun the block", offset);
                }
                System.arraycopy(source, in, target, out, (int) count);
                in += (int) count;
                out += (int) count;
            } else {
                int length = kind == NARROW_COPY ? (code & 7) + 4 : code + 1;
                long distance = kind == NARROW_COPY ? field | (tag & 0xE0) << 3 : field;
                if (joinsPieces && kind == WIDE_COPY) {
                    int more = Math.min(repeats(source, in, sourceEnd), Slices.MAX_LENGTH / LONGEST_COPY);
                    in += WIDE_BYTES * more;
                    length += length * more;
                }
                if (distance == 0 || distance > out - targetStart || length > targetEnd - out) {
                    throw new CorruptInputException("Snappy copy lies outside the output", offset);
                }
                Copies.match(target, out, (int) distance, length, targetEnd);
                out += length;
            }
        }
        if (out != targetEnd) {
            throw new CorruptInputException("Snappy block is cut short", in - sourceStart);
        }
    }

    /** Checks the declared length, and returns where the elements start. */
    private static int skipLength(byte[] source, int start, int end, int expected) {
        int stated = statedLength(source, start, end);
        if (stated != expected) {
            throw new CorruptInputException("Snappy block declares " + stated + " bytes, not " + expected, 0);
        }
        int in = start + 1;
        while (source[in - 1] < 0) {
            in++;
        }
        return in;
    }

    /** Counts how often the copy that ends at this place follows itself, with a byte to spare. */
    private static int repeats(byte[] source, int at, int end) {
        int in = at;
        while (in < end - WIDE_BYTES && (intAt(source, in) ^ intAt(source, in - WIDE_BYTES)) << Byte.SIZE == 0) {
            in += WIDE_BYTES;
        }
        return (in - at) / WIDE_BYTES;
    }

    /** A caller may allocate that much, so a few bytes cannot ask for a gigabyte: three give at most 64. */
    static int statedLength(byte[] source, int start, int end) {
        long stated = 0;
        for (int i = 0; i < Math.min(5, end - start); i++) {
            stated |= (source[start + i] & 0x7FL) << (7 * i);
            if (source[start + i] >= 0) {
                if (stated > Math.min(Slices.MAX_LENGTH, (end - start - 1L) * LONGEST_COPY / WIDE_BYTES)) {
                    throw new CorruptInputException(
                            "Snappy block cannot hold the " + stated + " bytes that it declares", 0);
                }
                return (int) stated;
            }
        }
        throw new CorruptInputException("Snappy length does not end", 0);
    }
}
