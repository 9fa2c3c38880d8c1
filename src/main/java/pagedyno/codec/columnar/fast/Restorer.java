package pagedyno.codec.columnar.fast;

import static pagedyno.codec.columnar.fast.Work.JUMPS;
import static pagedyno.codec.columnar.fast.Work.MASKS;
import static pagedyno.codec.columnar.fast.Work.MOST_WORDS;
import static pagedyno.codec.columnar.fast.Work.WORDS;
import static pagedyno.kernel.bytes.LittleEndian.longAt;
import static pagedyno.kernel.bytes.LittleEndian.putLong;
import static pagedyno.kernel.bytes.LittleEndian.u16At;

import java.lang.invoke.MethodHandles;
import pagedyno.kernel.bytes.ByteMoves;
import pagedyno.kernel.bytes.BytePacker;
import pagedyno.kernel.bytes.Outlined;
import pagedyno.kernel.bytes.Processor;

/**
 * The decoder's main loops, which make each word from its mask, its kept bytes and its reference. They work on whole
 * groups of eight words, and return where the kept bytes end.
 */
final class Restorer {
    /** Inlined into the decoder, these two spilled more or less, by the order in which the JIT came to them. */
    private static final Outlined FAR_BACK = new Outlined(MethodHandles.lookup(), "farBack", 4);

    private static final Outlined SEARCHED = new Outlined(MethodHandles.lookup(), "searchedLoop", 2);

    private Restorer() {}

    static int strided(byte[] work, int start, int groups, int from, int stride) {
        int words = Byte.SIZE * (groups & 0xFF);
        if (Processor.PACKS) {
            int end = BytePacker.spread(work, from, MASKS, groups, WORDS);
            addStrided(work, start, words, stride);
            return end;
        }
        int in = oneBack(work, start, from);
        return stride == 2 * Long.BYTES
                ? twoBack(work, start, words, in)
                : FAR_BACK.run(work, start, words, in, stride);
    }

    /** This loop and the next keep the references in registers, since reading back a recent store takes longer than a turn. */
    private static int oneBack(byte[] work, int words, int from) {
        int in = from;
        long previous = longAt(work, WORDS - Long.BYTES);
        for (int word = 0, end = words & MOST_WORDS; word < end; word++) {
            int mask = work[MASKS + word] & 0xFF;
            previous ^= residue(work, in, mask);
            putLong(work, WORDS + Long.BYTES * word, previous);
            in += Integer.bitCount(mask);
        }
        return in;
    }

    /** Most index pages have items of two words. Unrolled like this one, the loops that read their references spill. */
    private static int twoBack(byte[] work, int first, int words, int from) {
        int in = from;
        long older = longAt(work, WORDS + Long.BYTES * (first - 2));
        long newer = longAt(work, WORDS + Long.BYTES * (first - 1));
        int word = first & MOST_WORDS;
        for (; word < words - 3; word += 4) {
            int to = WORDS + Long.BYTES * word;
            int mask = work[MASKS + word] & 0xFF;
            older ^= residue(work, in, mask);
            putLong(work, to, older);
            in += Integer.bitCount(mask);
            mask = work[MASKS + word + 1] & 0xFF;
            newer ^= residue(work, in, mask);
            putLong(work, to + 8, newer);
            in += Integer.bitCount(mask);
            mask = work[MASKS + word + 2] & 0xFF;
            older ^= residue(work, in, mask);
            putLong(work, to + 16, older);
            in += Integer.bitCount(mask);
            mask = work[MASKS + word + 3] & 0xFF;
            newer ^= residue(work, in, mask);
            putLong(work, to + 24, newer);
            in += Integer.bitCount(mask);
        }
        return farBack(work, word, words, in, 2 * Long.BYTES);
    }

    private static long residue(byte[] work, int in, int mask) {
        return ByteMoves.spread(longAt(work, in), mask);
    }

    private static int farBack(byte[] work, int first, int words, int from, int stride) {
        int in = from;
        // The first may be the end of a whole page.
        for (int word = first & (2 * MOST_WORDS + 1); word < words; word++) {
            int to = WORDS + Long.BYTES * word;
            in = Residues.restore(work, in, work[MASKS + word] & 0xFF, to - stride, to);
        }
        return in;
    }

    static int searched(byte[] work, int groups, int from) {
        return SEARCHED.run(work, groups, from);
    }

    static int searchedLoop(byte[] work, int groups, int from) {
        int words = Byte.SIZE * (groups & 0xFF);
        if (Processor.PACKS) {
            int end = BytePacker.spread(work, from, MASKS, groups, WORDS);
            for (int word = 0; word < words; word++) {
                addReference(work, reference(work, word), WORDS + Long.BYTES * word);
            }
            return end;
        }
        int in = from;
        for (int word = 0; word < words; word++) {
            in = Residues.restore(
                    work, in, work[MASKS + word] & 0xFF, reference(work, word), WORDS + Long.BYTES * word);
        }
        return in;
    }

    private static int reference(byte[] work, int word) {
        return u16At(work, JUMPS + 2 * word);
    }

    /** With vectors the kept bytes are spread first, and the references added after. */
    private static void addStrided(byte[] work, int start, int words, int stride) {
        long previous = longAt(work, WORDS - Long.BYTES);
        for (int word = 0, stop = start & MOST_WORDS; word < stop; word++) {
            previous ^= longAt(work, WORDS + Long.BYTES * word);
            putLong(work, WORDS + Long.BYTES * word, previous);
        }
        for (int word = start & MOST_WORDS; word < words; word++) {
            addReference(work, WORDS - stride + Long.BYTES * word, WORDS + Long.BYTES * word);
        }
    }

    private static void addReference(byte[] work, int reference, int to) {
        putLong(work, to, longAt(work, to) ^ longAt(work, reference));
    }
}
