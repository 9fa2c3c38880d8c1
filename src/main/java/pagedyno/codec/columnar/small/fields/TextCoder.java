package pagedyno.codec.columnar.small.fields;

import pagedyno.codec.columnar.small.entropy.Cursor;
import pagedyno.codec.columnar.small.entropy.HuffmanDecoder;
import pagedyno.codec.columnar.small.entropy.HuffmanEncoder;
import pagedyno.codec.columnar.small.entropy.LazyParser;
import pagedyno.kernel.bytes.Bits;
import pagedyno.kernel.bytes.Copies;

/**
 * The tail of a heap page: LZ, with Huffman codes for the literals alone, so that the matches need no tables.
 *
 * <pre>
 * tail   | literals, a stream of {@link HuffmanEncoder} | count | 3 + 3 bits: two Golomb orders | 1 bit: distances repeat | matches |
 * match  | literals before it | length - 4 | if they repeat, 1 bit: is new | if new, the distance less 1 in truncated binary |
 * </pre>
 */
final class TextCoder {
    static final int ROOM = LazyParser.MAX_LENGTH + 2 * LazyParser.SLACK;

    private static final int COUNT_ORDER = 4;

    /** A flag for each match pays where more than one in so many repeats its distance. */
    private static final int REPEATS_ONE_IN = 12;

    /** The bits that are left of a peek for a flag and a distance, after so many for the two lengths. */
    private static final int LENGTH_BITS_IN_A_PEEK = 42;

    private final BitStream bits;
    private final Cursor cursor = new Cursor();
    private final LazyParser parser = new LazyParser(false);
    private final HuffmanEncoder encoder = new HuffmanEncoder();
    private final HuffmanDecoder decoder = new HuffmanDecoder();
    private final byte[] literals = new byte[ROOM];

    TextCoder(BitStream bits) {
        this.bits = bits;
    }

    /** Starts at the stream's next whole byte. */
    void write(byte[] bytes, int length) {
        int count = parser.parse(bytes, length);
        int runBits = 0;
        int lengthBits = 0;
        int repeats = 0;
        int used = 0;
        int anchor = 0;
        for (int i = 0; i < count; anchor = parser.end(i++)) {
            int run = parser.start(i) - anchor;
            Copies.literalsWithSlack(bytes, anchor, literals, used, run);
            used += run;
            runBits += Bits.width(run);
            lengthBits += Bits.width(parser.end(i) - parser.start(i) - LazyParser.MIN_MATCH);
            repeats += 1 - Bits.nonZero(parser.newDistance(i));
        }
        System.arraycopy(bytes, anchor, literals, used, length - anchor);
        cursor.reset(bits.bytes, 0);
        cursor.at = bits.end();
        encoder.write(literals, used + length - anchor, cursor);
        bits.seek(cursor.at);
        writeMatches(
                count,
                Math.clamp((runBits - count / 2) / (count + 1), 0, 7),
                Math.min(lengthBits / (count + 1), 7),
                REPEATS_ONE_IN * repeats > count ? 1 : 0);
    }

    private void writeMatches(int count, int runOrder, int lengthOrder, int flagBits) {
        bits.putGolomb(count, COUNT_ORDER);
        bits.put(runOrder | lengthOrder << 3 | flagBits << 6, 7);
        for (int i = 0, end = 0, distance = 1; i < count; end = parser.end(i++)) {
            int at = parser.start(i);
            int changes = Bits.nonZero(parser.newDistance(i));
            int isWritten = changes | (1 - flagBits);
            distance = parser.newDistance(i) | (distance & (changes - 1));
            bits.putGolomb(at - end, runOrder);
            bits.putGolomb(parser.end(i) - at - LazyParser.MIN_MATCH, lengthOrder);
            // Truncated binary: the distances up to `spare` save a bit. The others put their lowest bit last.
            int width = Bits.width(at);
            int spare = (1 << width) - at;
            int isFull = Bits.isLess(spare, distance);
            int value = distance - 1 + (spare & -isFull);
            int code = value >> isFull | (value & isFull) << (width - 1);
            bits.put(
                    ((code << flagBits) & -isWritten) | (isWritten & flagBits),
                    flagBits + ((width - 1 + isFull) & -isWritten));
        }
    }

    /** Reads from the stream's next whole byte up to {@code limit}, and returns the length. */
    int read(byte[] bytes, int limit) {
        cursor.reset(bits.bytes, limit);
        cursor.at = bits.end();
        int available = decoder.read(cursor, literals, LazyParser.MAX_LENGTH);
        bits.seek(cursor.at);
        long count = bits.getGolomb(COUNT_ORDER);
        int runOrder = (int) bits.get(3);
        int lengthOrder = (int) bits.get(3);
        int flagBits = (int) bits.get(1);
        int position = bits.at;
        int used = 0;
        int out = 0;
        for (int distance = 1; count > 0; count--) {
            long word = bits.peek(position);
            int runBits = BitStream.golombWidth(word, runOrder);
            int bothBits = runBits + BitStream.golombWidth(word >>> runBits, lengthOrder);
            int run = (char) BitStream.golombValue(word, runOrder);
            int length = LazyParser.MIN_MATCH + (char) BitStream.golombValue(word >>> runBits, lengthOrder);
            int rest = (int) (bothBits <= LENGTH_BITS_IN_A_PEEK ? word >>> bothBits : bits.peek(position + bothBits));
            int at = out + run;
            int isWritten = (rest & 1) | (1 - flagBits);
            int width = Bits.width(at);
            int spare = (1 << width) - at;
            int value = (rest >>> flagBits) & ((1 << (width - 1)) - 1);
            int isFull = Bits.isLess(spare - 1, value);
            int written = 1 + value + ((value + ((rest >>> (flagBits + width - 1)) & 1) - spare) & -isFull);
            distance ^= (distance ^ written) & -isWritten;
            position += bothBits + flagBits + ((width - 1 + isFull) & -isWritten);
            bits.require(((available - used - run) | (at - 1) | (LazyParser.MAX_LENGTH - at - length)) >= 0);
            Copies.literalsWithSlack(literals, used, bytes, out, run);
            Copies.matchWithSlack(bytes, at, distance, length);
            used += run;
            out = at + length;
        }
        bits.at = position;
        bits.require(bits.end() == limit);
        System.arraycopy(literals, used, bytes, out, available - used);
        return out + available - used;
    }
}
