package pagedyno.bytes;

import static pagedyno.bytes.LittleEndian.longAt;
import static pagedyno.bytes.LittleEndian.putLong;

/**
 * Questions about 16 or 32 bytes in a row. This class answers them a word at a time, and is the reference for its
 * subclass, which takes one vector.
 */
public class Spans {
    /** Vectors, where the JVM has them at this width. {@code -Dpagedyno.vectors=false} times the plain form. */
    public static final Spans BEST = Kernels.hasVectors() && !"false".equals(System.getProperty("pagedyno.vectors"))
            ? VectorSpans.create()
            : new Spans();

    /** Whether {@link BytePacker} may be used. */
    public static final boolean PACKS = BEST.getClass() != Spans.class && BytePacker.isNative();

    Spans() {}

    /** Counts the places at which two spans of 16 agree. */
    public int equalOf16(byte[] bytes, int a, int b) {
        return 16
                - Long.bitCount(Lanes.nonZero(longAt(bytes, a) ^ longAt(bytes, b)) >>> 1
                        | Lanes.nonZero(longAt(bytes, a + 8) ^ longAt(bytes, b + 8)));
    }

    /** Has a bit for each of 32 bytes that is not zero. */
    public int nonZeros(byte[] bytes, int at) {
        int bits = 0;
        for (int i = 0; i < 32; i += Long.BYTES) {
            bits |= (int) Long.compress(Lanes.nonZero(longAt(bytes, at + i)), Lanes.TOPS) << i;
        }
        return bits;
    }

    /** Has a bit for each of 32 bytes that is not 0xFF. */
    public int nonFulls(byte[] bytes, int at) {
        int bits = 0;
        for (int i = 0; i < 32; i += Long.BYTES) {
            bits |= (int) Long.compress(Lanes.nonZero(~longAt(bytes, at + i)), Lanes.TOPS) << i;
        }
        return bits;
    }

    /** The top bits of 32 bytes. */
    public int tops(byte[] bytes, int at) {
        int bits = 0;
        for (int i = 0; i < 32; i += Long.BYTES) {
            bits |= (int) Long.compress(longAt(bytes, at + i), Lanes.TOPS) << i;
        }
        return bits;
    }

    /** Counts {@code a} to {@code z} among 32 bytes. */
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

    /** Stores the XOR of two spans of 32, neither of which overlaps the target. */
    public void xor(byte[] bytes, int a, int b, int to) {
        for (int i = 0; i < 32; i += Long.BYTES) {
            putLong(bytes, to + i, longAt(bytes, a + i) ^ longAt(bytes, b + i));
        }
    }
}
