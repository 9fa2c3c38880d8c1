package pagedyno.codec.columnar.small.fields;

import static pagedyno.kernel.bytes.LittleEndian.longAt;
import static pagedyno.kernel.bytes.LittleEndian.putLong;

import pagedyno.codec.CorruptInputException;
import pagedyno.kernel.bytes.Bits;

/** A stream of bits, lowest first. One call moves up to 56 of them, or 64 where it is called wide. */
final class BitStream {
    static final int MOST_IN_A_CALL = 56;

    final byte[] bytes;

    /** Counts bits. */
    int at;

    private long pending;

    BitStream(int room) {
        bytes = new byte[room];
    }

    void seek(int position) {
        at = Byte.SIZE * position;
        pending = 0;
    }

    /** The first byte that holds none of the bits so far. */
    int end() {
        return (at + 7) >>> 3;
    }

    void put(long value, int count) {
        long word = pending | value << (at & 7);
        putLong(bytes, at >>> 3, word);
        pending = word >>> (((at & 7) + count) & ~7);
        at += count;
    }

    /** Writes each value less the base, without its lowest bits. */
    void putAll(long[] values, int count, long base, int shift, int width) {
        byte[] out = bytes;
        long word = pending;
        int position = at;
        for (int i = 0; i < count; i++, position += width) {
            word |= (values[i] - base) >>> shift << (position & 7);
            putLong(out, position >>> 3, word);
            word >>>= ((position & 7) + width) & ~7;
        }
        pending = word;
        at = position;
    }

    long peek(int position) {
        return longAt(bytes, position >>> 3) >>> (position & 7);
    }

    long get(int count) {
        at += count;
        return peek(at - count) & Bits.low(count);
    }

    void putWide(long value, int count) {
        put(value & Bits.low(count >> 1), count >> 1);
        put(value >>> (count >> 1), count - (count >> 1));
    }

    long getWide(int count) {
        return get(count >> 1) | get(count - (count >> 1)) << (count >> 1);
    }

    /** Exponential Golomb: a unary count of the bits beyond {@code order}, then the bits. */
    void putGolomb(long value, int order) {
        long biased = value + (1L << order);
        int rest = Bits.width(biased) - 1;
        put((2 * (biased - (1L << rest)) + 1) << (rest - order), 2 * rest - order + 1);
    }

    static int golombWidth(long word, int order) {
        return 2 * Long.numberOfTrailingZeros(word) + order + 1;
    }

    static long golombValue(long word, int order) {
        int zeros = Long.numberOfTrailingZeros(word);
        return (word >>> 1 >>> zeros & Bits.low(zeros + order)) + (Bits.low(zeros) << order);
    }

    long getGolomb(int order) {
        long word = peek(at);
        at += golombWidth(word, order);
        return golombValue(word, order);
    }

    /** Any signed value: five bits count its pairs of bits, where 31 stands for 32. */
    void putNumber(long value) {
        int pairs = Math.min(31, (Bits.width(Bits.zigzag(value)) + 1) >> 1);
        put(pairs, 5);
        putWide(Bits.zigzag(value), bitsIn(pairs));
    }

    long getNumber() {
        return Bits.unzigzag(getWide(bitsIn((int) get(5))));
    }

    private static int bitsIn(int pairs) {
        return 2 * (pairs + ((pairs + 1) >> 5));
    }

    void require(boolean sound) {
        if (!sound) {
            throw new CorruptInputException("impossible field", at >>> 3);
        }
    }
}
