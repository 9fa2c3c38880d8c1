package pagedyno.codec.columnar.fast;

import static pagedyno.codec.columnar.fast.Work.EXPLICIT;
import static pagedyno.codec.columnar.fast.Work.JUMPS;
import static pagedyno.codec.columnar.fast.Work.MARKED;
import static pagedyno.codec.columnar.fast.Work.MASKS;
import static pagedyno.kernel.bytes.LittleEndian.longAt;
import static pagedyno.kernel.bytes.LittleEndian.putInt;
import static pagedyno.kernel.bytes.LittleEndian.putLong;

import java.util.stream.LongStream;
import pagedyno.kernel.bytes.Spans;

/**
 * The masks and jumps of a searched piece, in groups of eight words.
 *
 * <pre>
 * | a bit for each word: explicit | a bit for each word: marked | the listed masks | the listed jumps, 13 bits each |
 *
 *             not marked            marked
 * implicit    the mask is 00        the mask is FF
 * explicit    the mask is listed    the mask is listed, and so is a jump
 * </pre>
 */
final class Jumps {
    /** A jump is added to the reference modulo 8192. */
    static final int POSITION = 0x1FFF;

    /** By four bits: 13 ones in a lane of 16 for each of them. */
    private static final long[] LANES = LongStream.range(0, 16)
            .map(bits -> Long.expand(bits, 0x0001_0001_0001_0001L) * POSITION)
            .toArray();

    private static final int EVEN_BITS = 0x5555_5555;

    private Jumps() {}

    /** Has a bit for each of 16 words that jumps. */
    static int taken(byte[] work, int word) {
        int halves = Spans.BEST.nonZeros(work, JUMPS + 2 * word);
        return Integer.compress(halves | halves >>> 1, EVEN_BITS);
    }

    static int write(byte[] work, int groups, int to) {
        for (int i = 0, end = (groups + 3) / 4; i < end; i++) {
            int full = ~Spans.BEST.nonFulls(work, MASKS + 32 * i);
            int jumps = taken(work, 32 * i) | taken(work, 32 * i + 16) << 16;
            putInt(work, EXPLICIT + 4 * i, jumps | (Spans.BEST.nonZeros(work, MASKS + 32 * i) & ~full));
            putInt(work, MARKED + 4 * i, jumps | full);
        }
        System.arraycopy(work, EXPLICIT, work, to, groups);
        System.arraycopy(work, MARKED, work, to + groups, groups);
        return writeJumps(work, groups, Residues.keep(work, MASKS, EXPLICIT, groups, to + 2 * groups));
    }

    private static int writeJumps(byte[] work, int groups, int to) {
        long pending = 0;
        int bits = 0;
        int out = to;
        for (int half = 0, end = (2 * groups) & 0x1FF; half < end; half++) {
            long lanes = LANES[((work[EXPLICIT + (half >> 1)] & work[MARKED + (half >> 1)]) >> (4 * (half & 1))) & 15];
            pending |= Long.compress(longAt(work, JUMPS + Long.BYTES * half), lanes) << bits;
            bits += Long.bitCount(lanes);
            putLong(work, out, pending);
            out += bits >>> 3;
            pending >>>= bits & ~7;
            bits &= 7;
        }
        return out + Work.groups(bits);
    }

    static int read(byte[] work, int groups, int from) {
        System.arraycopy(work, from, work, EXPLICIT, groups);
        System.arraycopy(work, from + groups, work, MARKED, groups);
        return readJumps(work, groups, readMasks(work, groups, from + 2 * groups));
    }

    private static int readMasks(byte[] work, int groups, int from) {
        int in = from;
        for (int i = 0, end = groups & 0xFF; i < end; i++) {
            int explicit = work[EXPLICIT + i] & 0xFF;
            putLong(
                    work,
                    MASKS + Long.BYTES * i,
                    Long.expand(longAt(work, in), Residues.bytesOf(explicit))
                            | Residues.bytesOf(work[MARKED + i] & ~explicit));
            in += Integer.bitCount(explicit);
        }
        return in;
    }

    private static int readJumps(byte[] work, int groups, int from) {
        int bit = Byte.SIZE * from;
        for (int i = 0, end = groups & 0xFF; i < end; i++) {
            int jumps = work[EXPLICIT + i] & work[MARKED + i];
            bit = readFour(work, bit, LANES[jumps & 15], JUMPS + 16 * i);
            bit = readFour(work, bit, LANES[(jumps >> 4) & 15], JUMPS + 16 * i + Long.BYTES);
        }
        return Work.groups(bit);
    }

    private static int readFour(byte[] work, int bit, long lanes, int to) {
        putLong(work, to, Long.expand(longAt(work, bit >>> 3) >>> (bit & 7), lanes));
        return bit + Long.bitCount(lanes);
    }
}
