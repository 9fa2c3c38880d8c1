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
            bits |= (int) Long.compress(Lanes.nonZero(longAt(bytes, at + i)), Lanes.TOPS) << i;
        }
        return bits;
    }

    @Override
    public int nonFulls(byte[] bytes, int at) {
        int bits = 0;
        for (int i = 0; i < 32; i += Long.BYTES) {
            bits |= (int) Long.compress(Lanes.nonZero(~longAt(bytes, at + i)), Lanes.TOPS) << i;
        }
        return bits;
    }

    @Override
    public int tops(byte[] bytes, int at) {
        int bits = 0;
        for (int i = 0; i < 32; i += Long.BYTES) {
            bits |= (int) Long.compress(longAt(bytes, at + i), Lanes.TOPS) << i;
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
}
