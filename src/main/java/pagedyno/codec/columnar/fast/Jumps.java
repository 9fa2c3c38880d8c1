package pagedyno.codec.columnar.fast;

import static pagedyno.codec.columnar.fast.Work.EXPLICIT;
import static pagedyno.codec.columnar.fast.Work.JUMPS;
import static pagedyno.codec.columnar.fast.Work.MARKED;
import static pagedyno.codec.columnar.fast.Work.MASKS;
import static pagedyno.codec.columnar.fast.Work.WORDS;
import static pagedyno.kernel.bytes.LittleEndian.longAt;
import static pagedyno.kernel.bytes.LittleEndian.putInt;
import static pagedyno.kernel.bytes.LittleEndian.putLong;

import java.lang.invoke.MethodHandles;
import java.util.stream.LongStream;
import pagedyno.codec.CorruptInputException;
import pagedyno.kernel.bytes.BitMoves;
import pagedyno.kernel.bytes.ByteMoves;
import pagedyno.kernel.bytes.Outlined;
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
    private static final int POSITION = 0x1FFF;

    private static final long EACH_LANE = 0x0001_0001_0001_0001L;

    /** By four words: the last reference that each may have, which is the word before it. */
    private static final long[] LATEST = LongStream.range(0, 256)
            .map(four -> (WORDS - Long.BYTES + 32 * four) * EACH_LANE + 0x0018_0010_0008_0000L)
            .toArray();

    private static final Outlined READ_REFERENCES = new Outlined(MethodHandles.lookup(), "readReferences", 2);

    /** By four bits: 13 ones in a lane of 16 for each of them. */
    private static final BitMoves LANES = BitMoves.of(LongStream.range(0, 16)
            .map(bits -> Long.expand(bits, EACH_LANE) * POSITION)
            .toArray());

    private static final BitMoves EVEN_BITS = BitMoves.of(0x5555_5555);

    private Jumps() {}

    /** Has a bit for each of 16 words that jumps. */
    static int taken(byte[] work, int word) {
        int halves = Spans.BEST.nonZeros(work, JUMPS + 2 * word);
        return (int) EVEN_BITS.compress(halves | halves >>> 1, 0);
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
            int lanes = ((work[EXPLICIT + (half >> 1)] & work[MARKED + (half >> 1)]) >> (4 * (half & 1))) & 15;
            pending |= LANES.compress(longAt(work, JUMPS + Long.BYTES * half), lanes) << bits;
            bits += Long.bitCount(LANES.mask(lanes));
            putLong(work, out, pending);
            out += bits >>> 3;
            pending >>>= bits & ~7;
            bits &= 7;
        }
        return out + Work.groups(bits);
    }

    /** Leaves the masks, and each word's reference in the place of its jump. */
    static int read(byte[] work, int groups, int from) {
        System.arraycopy(work, from, work, EXPLICIT, groups);
        System.arraycopy(work, from + groups, work, MARKED, groups);
        return READ_REFERENCES.run(work, groups, readMasks(work, groups, from + 2 * groups));
    }

    private static int readMasks(byte[] work, int groups, int from) {
        int in = from;
        for (int i = 0, end = groups & 0xFF; i < end; i++) {
            int explicit = work[EXPLICIT + i] & 0xFF;
            putLong(
                    work,
                    MASKS + Long.BYTES * i,
                    ByteMoves.spread(longAt(work, in), explicit) | ByteMoves.bytesOf(work[MARKED + i] & ~explicit));
            in += Integer.bitCount(explicit);
        }
        return in;
    }

    /** Adds up four jumps by one multiplication. No lane overflows, as five positions fit into 16 bits. */
    static int readReferences(byte[] work, int groups, int from) {
        int bit = Byte.SIZE * from;
        long four = (WORDS - 2L * Long.BYTES) * EACH_LANE;
        for (int i = 0, end = groups & 0xFF; i < end; i++) {
            int jumps = work[EXPLICIT + i] & work[MARKED + i];
            int lanes = jumps & 15;
            four = follow(work, bit, lanes, four);
            putLong(work, JUMPS + 16 * i, four);
            bit += Long.bitCount(LANES.mask(lanes));
            lanes = (jumps >> 4) & 15;
            four = follow(work, bit, lanes, four);
            putLong(work, JUMPS + 16 * i + Long.BYTES, four);
            bit += Long.bitCount(LANES.mask(lanes));
        }
        requireBehind(work, groups);
        return Work.groups(bit);
    }

    private static long follow(byte[] work, int bit, int lanes, long previous) {
        long steps = LANES.expand(longAt(work, bit >>> 3) >>> (bit & 7), lanes) + Long.BYTES * EACH_LANE;
        return ((steps + (previous >>> 48)) * EACH_LANE) & (POSITION * EACH_LANE);
    }

    /** A damaged jump may lead ahead, where the last page still lies. */
    private static void requireBehind(byte[] work, int groups) {
        long differences = 0;
        for (int i = 0, end = 2 * (groups & 0xFF); i < end; i++) {
            differences |= LATEST[i] - longAt(work, JUMPS + Long.BYTES * i);
        }
        if ((differences & (EACH_LANE << 15)) != 0) {
            throw new CorruptInputException("a reference lies ahead", 0);
        }
    }
}
