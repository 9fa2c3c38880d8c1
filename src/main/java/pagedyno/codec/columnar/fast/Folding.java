package pagedyno.codec.columnar.fast;

import static pagedyno.codec.columnar.fast.Work.MASKS;
import static pagedyno.codec.columnar.fast.Work.MOST_WORDS;
import static pagedyno.codec.columnar.fast.Work.RESIDUES;
import static pagedyno.codec.columnar.fast.Work.SPARSE_BITS;
import static pagedyno.kernel.bytes.LittleEndian.longAt;
import static pagedyno.kernel.bytes.LittleEndian.putInt;
import static pagedyno.kernel.bytes.LittleEndian.putLong;

import java.util.Arrays;
import pagedyno.kernel.bytes.ByteMoves;
import pagedyno.kernel.bytes.Lanes;
import pagedyno.kernel.bytes.Spans;

/** Stores kept bytes as their low seven bits, and then their top bits sparsely. That saves an eighth of any text. */
final class Folding {
    /** Fewer kept bytes than this are not worth the time. */
    private static final int LEAST_KEPT = 2000;

    /** Nor is a saving below this share of them. */
    private static final int LEAST_SAVING_ONE_IN = 40;

    private Folding() {}

    /** Leaves the top bits ready for {@link #fold}. */
    static boolean pays(byte[] work, int from, int kept) {
        if (kept < LEAST_KEPT) {
            return false;
        }
        Arrays.fill(work, from + kept, from + kept + 64, (byte) 0);
        int topWords = Work.groups(Work.groups(kept));
        for (int i = 0; i < 2 * topWords; i++) {
            putInt(work, RESIDUES + 4 * i, Spans.BEST.tops(work, from + 32 * i));
        }
        return kept / 8 - topWords - Residues.findMasks(work, topWords, SPARSE_BITS) > kept / LEAST_SAVING_ONE_IN;
    }

    /** Works in place, and returns the new end. */
    static int fold(byte[] work, int at, int kept) {
        int words = Work.groups(kept);
        for (int word = 0; word < words; word++) {
            putLong(work, at + 7 * word, ByteMoves.packSevens(longAt(work, at + Long.BYTES * word)));
        }
        return Residues.writeSparse(work, Work.groups(words), at + 7 * words);
    }

    /** Leaves the kept bytes in the place of the residues, and returns where their folded form ends. */
    static int unfold(byte[] work, int from, int kept) {
        int words = Work.groups(kept) & MOST_WORDS;
        int end = Residues.readSparse(work, Work.groups(words), from + 7 * words, Work.ZEROS);
        for (int word = 0; word < words; word++) {
            putLong(
                    work,
                    RESIDUES + Long.BYTES * word,
                    ByteMoves.spreadSevens(longAt(work, from + 7 * word))
                            | (ByteMoves.bytesOf(work[MASKS + word]) & Lanes.TOPS));
        }
        return end;
    }
}
