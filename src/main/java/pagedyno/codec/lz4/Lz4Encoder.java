package pagedyno.codec.lz4;

import static pagedyno.bytes.LittleEndian.putU16;

import pagedyno.bytes.Copies;
import pagedyno.history.GreedyParser;

/** Writes the matches of a {@link GreedyParser} as LZ4 sequences. */
final class Lz4Encoder {
    private final GreedyParser parser = new GreedyParser(4, Character.MAX_VALUE);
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
            long match = parser.match(i);
            int literals = base + GreedyParser.start(match) - in;
            int extra = GreedyParser.length(match) - 4;
            target[out] = (byte) (Math.min(literals, 15) << 4 | Math.min(extra, 15));
            if (literals <= 8) {
                Copies.eight(source, in, target, ++out);
            } else {
                out = more(target, out + 1, literals);
                Copies.words(source, in, target, out, literals);
            }
            putU16(target, out + literals, GreedyParser.distance(match));
            out = more(target, out + literals + 2, extra);
            in += literals + extra + 4;
        }
        anchor = in;
        return out;
    }

    /** Writes what a token's four bits leave of a count. The first byte is always written, which spares a branch. */
    private static int more(byte[] target, int to, int count) {
        int out = to;
        int left = count - 15;
        for (; left >= 255; left -= 255) {
            target[out++] = -1;
        }
        target[out] = (byte) left;
        return out + (~left >>> 31);
    }
}
