package pagedyno.codec.columnar.small.planes;

import java.util.Arrays;
import pagedyno.codec.columnar.small.entropy.Cursor;
import pagedyno.codec.columnar.small.entropy.HuffmanDecoder;
import pagedyno.codec.columnar.small.entropy.HuffmanEncoder;
import pagedyno.codec.columnar.small.entropy.LazyParser;
import pagedyno.kernel.bytes.Bits;
import pagedyno.kernel.bytes.Copies;

/**
 * LZ with each kind of field in a {@link HuffmanEncoder stream} of its own.
 *
 * <pre>
 * | literals | tokens | if there are tokens: low bytes of distances | high bytes | extra lengths |
 * </pre>
 *
 * A token {@code llllmmmm} stands for l literals and a match of m + 4 bytes. A count of 15 adds an extra length: one
 * byte, or 255 and a u16. Distance 0 repeats the last one. The literals after the last match need no token.
 */
final class TailCoder {
    static final int MAX_LENGTH = LazyParser.MAX_LENGTH;
    private static final int MIN_MATCH = LazyParser.MIN_MATCH;
    private static final int MAX_TOKENS = MAX_LENGTH / MIN_MATCH;
    private static final int SLACK = LazyParser.SLACK;

    private final HuffmanEncoder encoder = new HuffmanEncoder();
    private final HuffmanDecoder decoder = new HuffmanDecoder();
    private final LazyParser parser = new LazyParser(true);
    private final byte[] literals = new byte[MAX_LENGTH + SLACK];
    private final byte[] tokens = new byte[MAX_TOKENS + SLACK];
    private final byte[] lows = new byte[MAX_TOKENS + SLACK];
    private final byte[] highs = new byte[MAX_TOKENS + SLACK];
    private final byte[] extraBytes = new byte[6 * MAX_TOKENS + SLACK];
    /** In their order in the format. A loop over them has the JIT compile one Huffman coder in place of five. */
    private final byte[][] streams = {literals, tokens, lows, highs, extraBytes};

    private final int[] counts = new int[streams.length];
    private final Cursor extras = new Cursor();
    private int literalCount;
    private int tokenCount;

    /** The array must have room to spare after the bytes. */
    void encode(byte[] bytes, int length, Cursor out) {

        extras.reset(extraBytes, 0);
        literalCount = 0;
        tokenCount = 0;
        int anchor = 0;
        for (int i = 0, count = parser.parse(bytes, length); i < count; anchor = parser.end(i++)) {
            sequence(
                    bytes,
                    anchor,
                    parser.start(i) - anchor,
                    parser.newDistance(i),
                    parser.end(i) - parser.start(i) - MIN_MATCH);
        }
        System.arraycopy(bytes, anchor, literals, literalCount, length - anchor);
        counts[0] = literalCount + length - anchor;
        Arrays.fill(counts, 1, 4, tokenCount);
        counts[4] = extras.at;
        for (int i = 0; i < (tokenCount > 0 ? streams.length : 2); i++) {
            encoder.write(streams[i], counts[i], out);
        }
    }

    private void sequence(byte[] bytes, int from, int count, int distance, int longer) {
        Copies.literalsWithSlack(bytes, from, literals, literalCount, count);
        literalCount += count;
        tokens[tokenCount] = (byte) (Math.min(count, 15) << 4 | Math.min(longer, 15));
        lows[tokenCount] = (byte) distance;
        highs[tokenCount++] = (byte) (distance >>> 8);
        putExtra(count - 15);
        putExtra(longer - 15);
    }

    private void putExtra(int extra) {
        extraBytes[extras.at] = (byte) Math.min(extra, 255);
        extras.at += Bits.isLess(-1, extra);
        if (extra >= 255) {
            extras.putTwo(extra);
        }
    }

    private int getExtra() {
        int extra = extras.get();
        return extra == 255 ? extras.getTwo() : extra;
    }

    /** Returns the length. The array must have room to spare after {@link #MAX_LENGTH}. */
    int decode(Cursor in, byte[] bytes) {
        Arrays.fill(counts, 0);
        for (int i = 0; i < 2 || (i < streams.length && counts[1] > 0); i++) {
            counts[i] = decoder.read(in, streams[i], Math.min(MAX_LENGTH, streams[i].length - SLACK));
        }
        int available = counts[0];
        int count = counts[1];
        in.require(counts[2] == count && counts[3] == count);
        extras.reset(extraBytes, counts[4]);
        int used = 0;
        int out = 0;
        for (int i = 0, last = 1; i < count; i++) {
            int run = (tokens[i] & 0xFF) >>> 4;
            int match = tokens[i] & 15;
            run += run == 15 ? getExtra() : 0;
            match += MIN_MATCH + (match == 15 ? getExtra() : 0);
            int distance = (lows[i] & 0xFF) | (highs[i] & 0xFF) << 8;
            last = distance | (last & -Bits.isLess(distance, 1));
            in.require(((available - used - run) | (out + run - last) | (MAX_LENGTH - out - run - match)) >= 0);
            Copies.literalsWithSlack(literals, used, bytes, out, run);
            Copies.matchWithSlack(bytes, out + run, last, match);
            used += run;
            out += run + match;
        }
        in.require(extras.at == extras.limit && out + available - used <= MAX_LENGTH);
        System.arraycopy(literals, used, bytes, out, available - used);
        return out + available - used;
    }
}
