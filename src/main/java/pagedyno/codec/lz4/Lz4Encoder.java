package pagedyno.codec.lz4;

import static pagedyno.kernel.bytes.LittleEndian.putInt;

import pagedyno.kernel.bytes.Bits;
import pagedyno.kernel.bytes.Copies;
import pagedyno.kernel.bytes.Spans;
import pagedyno.kernel.history.SweepParser;

/** Writes matches as LZ4 sequences. */
final class Lz4Encoder extends SweepParser {
    /** The largest count that a token and one more byte can hold. */
    private static final int SHORT_COUNT = 15 + 254;

    /** Any quicker skipping costs half a percent of size on pages. */
    Lz4Encoder() {
        super(7);
    }

    /** The byte after a count is always written, and is kept only where the token cannot hold the count. */
    @Override
    protected int sequence(byte[] bytes, int from, int literals, int distance, int length, byte[] output, int to) {
        int extra = length - 4;
        if (((SPAN - literals) | (SHORT_COUNT - extra)) < 0) {
            output[to] = (byte) token(literals, extra);
            int out = more(output, to + 1, literals);
            copyLiterals(bytes, from, literals, output, out);
            putInt(output, out + literals, distance);
            return more(output, out + literals + 2, extra);
        }
        putInt(output, to, token(literals, extra) | (literals - 15) << 8);
        int out = to + 2 - Bits.isLess(literals, 15);
        Spans.BEST.copy(bytes, from, output, out);
        putInt(output, out + literals, distance | (extra - 15) << 16);
        return out + literals + 3 - Bits.isLess(extra, 15);
    }

    private static int token(int literals, int extra) {
        return Math.min(literals, 15) << 4 | Math.min(extra, 15);
    }

    @Override
    protected int finish(byte[] bytes, int from, int literals, byte[] output, int to) {
        output[to] = (byte) token(literals, 0);
        int out = more(output, to + 1, literals);
        System.arraycopy(bytes, from, output, out, literals);
        return out + literals;
    }

    /** Writes what a token's four bits leave of a count. The first byte is always written, which spares a branch. */
    private static int more(byte[] target, int to, int count) {
        int out = to;
        int left = count - 15;
        for (; Copies.isBefore(SHORT_COUNT, left + 15); left -= 255) {
            target[out++] = -1;
        }
        target[out] = (byte) left;
        return out + Bits.isLess(-1, left);
    }
}
