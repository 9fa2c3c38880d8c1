package pagedyno.kernel.bytes;

import static pagedyno.kernel.bytes.LittleEndian.longAt;
import static pagedyno.kernel.bytes.LittleEndian.putLong;

/** {@link Spans} a word at a time. */
final class ScalarSpans implements Spans {

    @Override
    public int equalOf16(byte[] bytes, int a, int b) {
        return 16
                - Long.bitCount(Lanes.nonZero(longAt(bytes, a) ^ longAt(bytes, b)) >>> 1
                        | Lanes.nonZero(longAt(bytes, a + 8) ^ longAt(bytes, b + 8)));
    }

    @Override
    public int nonZeros(byte[] bytes, int at) {
        int bits = 0;
        for (int i = 0; i < 32; i += Long.BYTES) {
            bits |= ByteMoves.tops(Lanes.nonZero(longAt(bytes, at + i))) << i;
        }
        return bits;
    }

    @Override
    public int nonFulls(byte[] bytes, int at) {
        int bits = 0;
        for (int i = 0; i < 32; i += Long.BYTES) {
            bits |= ByteMoves.tops(Lanes.nonZero(~longAt(bytes, at + i))) << i;
        }
        return bits;
    }

    @Override
    public int tops(byte[] bytes, int at) {
        int bits = 0;
        for (int i = 0; i < 32; i += Long.BYTES) {
            bits |= ByteMoves.tops(longAt(bytes, at + i)) << i;
        }
        return bits;
    }

    @Override
    public int letters(byte[] bytes, int at) {
        int count = 0;
        for (int i = 0; i < 32; i += Long.BYTES) {
            long word = longAt(bytes, at + i);
            long low = word & ~Lanes.TOPS;
            count += Long.bitCount(
                    (low + Lanes.broadcast(128 - 'a')) & ~(low + Lanes.broadcast(127 - 'z')) & ~word & Lanes.TOPS);
        }
        return count;
    }

    @Override
    public void xor(byte[] bytes, int a, int b, int to) {
        for (int i = 0; i < 32; i += Long.BYTES) {
            putLong(bytes, to + i, longAt(bytes, a + i) ^ longAt(bytes, b + i));
        }
    }

    @Override
    public int equalPrefix(byte[] bytes, int a, int b) {
        int equal = prefixOf16(bytes, a, b);
        return equal < 16 ? equal : 16 + prefixOf16(bytes, a + 16, b + 16);
    }

    private static int prefixOf16(byte[] bytes, int a, int b) {
        int first = Long.numberOfTrailingZeros(longAt(bytes, a) ^ longAt(bytes, b));
        return (first + (Long.numberOfTrailingZeros(longAt(bytes, a + 8) ^ longAt(bytes, b + 8)) & -(first >>> 6)))
                >>> 3;
    }

    @Override
    public void copy(byte[] source, int from, byte[] target, int to) {
        Copies.thirtyTwo(source, from, target, to);
    }

    @Override
    public int lowZeros(byte[] bytes, int at) {
        return eightLowZeros(bytes, at)
                | eightLowZeros(bytes, at + 32) << 8
                | eightLowZeros(bytes, at + 64) << 16
                | eightLowZeros(bytes, at + 96) << 24;
    }

    /** The low bytes gather in one word, in the order 0 2 4 6 1 3 5 7, and the product puts a bit of each in its place. */
    private static int eightLowZeros(byte[] bytes, int at) {
        long lows = 0x000000FF000000FFL;
        long gathered = (longAt(bytes, at) & lows)
                | ((longAt(bytes, at + 8) & lows) << 8)
                | ((longAt(bytes, at + 16) & lows) << 16)
                | ((longAt(bytes, at + 24) & lows) << 24);
        return (int) ((((Lanes.nonZero(gathered) ^ Lanes.TOPS) >>> 7) * 0x0104104002082080L) >>> 56);
    }
}
