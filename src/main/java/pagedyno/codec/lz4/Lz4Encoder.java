package pagedyno.codec.lz4;

import static pagedyno.kernel.bytes.LittleEndian.longAt;
import static pagedyno.kernel.bytes.LittleEndian.putLong;

import pagedyno.kernel.bytes.Bits;
import pagedyno.kernel.bytes.Copies;
import pagedyno.kernel.history.GreedyParser;

/** Writes the matches of a {@link GreedyParser} as LZ4 sequences. */
final class Lz4Encoder {
    private final GreedyParser parser = new GreedyParser();
    private int anchor;

    /** Returns where the output ends. */
    int encode(byte[] source, int start, int end, byte[] target, int targetOffset) {
        anchor = start;
        int out = targetOffset;
        for (int base = start, length; base < end; base += length) {
            length = Math.min(GreedyParser.WINDOW, end - base);
            out = write(source, base, parser.parse(source, base, length), target, out);
        }
        int literals = end - anchor;
        target[out] = (byte) (Math.min(literals, 15) << 4);
        out = more(target, out + 1, literals);
        System.arraycopy(source, anchor, target, out, literals);
        return out + literals;
    }

    private int write(byte[] source, int base, int count, byte[] target, int to) {
        int in = anchor;
        int out = to;
        for (int i = 0; i < count; i++) {
            long match = parser.grownMatch(i, in - base);
            int literals = base + GreedyParser.start(match) - in;
            int extra = GreedyParser.length(match) - 4;
            if (literals < Long.BYTES && extra < 15) {
                putLong(target, out, longAt(source, in) << 8 | literals << 4 | extra);
                putLong(target, out + literals + 1, GreedyParser.distance(match));
                out += literals + 3;
            } else {
                target[out] = (byte) (Math.min(literals, 15) << 4 | Math.min(extra, 15));
                out = more(target, out + 1, literals);
                Copies.words(source, in, target, out, literals);
                putLong(target, out + literals, GreedyParser.distance(match));
                out = more(target, out + literals + 2, extra);
            }
            in += literals + extra + 4;
        }
        anchor = in;
        return out;
    }

    /** Writes what a token's four bits leave of a count. The first byte is always written, which spares a branch. */
    private static int more(byte[] target, int to, int count) {
        int out = to;
        int left = count - 15;
        for (; Copies.isBefore(15 + 254, left + 15); left -= 255) {
            target[out++] = -1;
        }
        target[out] = (byte) left;
        return out + Bits.isLess(-1, left);
    }
}
