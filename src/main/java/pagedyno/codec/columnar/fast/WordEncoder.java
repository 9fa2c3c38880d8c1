package pagedyno.codec.columnar.fast;

import static pagedyno.codec.columnar.fast.Work.MASKS;
import static pagedyno.codec.columnar.fast.Work.PIECE;
import static pagedyno.codec.columnar.fast.Work.SPARSE_BITS;
import static pagedyno.codec.columnar.fast.Work.WORDS;
import static pagedyno.kernel.bytes.LittleEndian.putInt;
import static pagedyno.kernel.bytes.LittleEndian.u16At;

import java.util.Arrays;
import pagedyno.codec.columnar.frame.PieceEncoder;
import pagedyno.kernel.bytes.Spans;
import pagedyno.kernel.page.Pages;

/**
 * A piece of {@code page-fast}. Each 8-byte word is XORed with a reference, which is 8 earlier bytes at any offset, and
 * leaves a {@link Residues mask and kept bytes}.
 *
 * <pre>
 * searched | 0            | u16 kept  | u16 * | front | kept bytes                  |*| {@link Jumps} |
 * folded   | 1            | u16 kept  | u16 * | front | {@link Folding} of them     |*| {@link Jumps} |
 * strided  | 1 + stride/8 | u16 start | u16 * | front | kept bytes                  |*| sparse masks |
 *
 * front    the first 16 + length % 8 bytes as they are; the words follow
 * sparse   | a bit for each byte | the bytes that are not zero |
 * </pre>
 *
 * {@code u16 *} is the offset of {@code |*|}. First of all the {@link LinePointers} are replaced by their errors.
 * Searched: the reference starts one word back, and moves on with the words unless it jumps. Strided: it lies one word
 * back, and from word {@code start} on one stride back; the masks are XORed with those a few items before.
 */
public final class WordEncoder implements PieceEncoder {
    private static final int SHORTEST_PIECE = 32;

    /** A stride is taken if it costs up to this percentage of what a search costs on the first words. */
    private static final int TOLERANCE = 150;

    private static final int PROBED_WORDS = 96;

    /** LZ4 pays 4 bytes for a line pointer, and hardly less for an item, so a stride that keeps less has won. */
    private static final int CHEAP_ITEM_BYTES = 6;

    /** Above this percentage of lower-case letters, a page of few items gets the slower search. */
    private static final int PROSE = 40;

    private static final int FEW_ITEMS = 128;

    private final byte[] work = new byte[Work.SIZE];
    private final ReferenceSearch search = new ReferenceSearch(work);

    @Override
    public int encode(byte[] source, int from, int length) {
        if (length < SHORTEST_PIECE) {
            return length;
        }
        int front = Work.front(length);
        int page = WORDS - front;
        System.arraycopy(source, from, work, page, length);
        Arrays.fill(work, page + length, page + length + 16, (byte) 0);
        System.arraycopy(source, from, work, PIECE + Work.HEADER, front);
        int items = LinePointers.count(work, page, length);
        int stride = LinePointers.stride(work, page, items);
        LinePointers.predict(work, page, items);
        int words = (length - front) / Long.BYTES;
        int head = (Pages.HEADER + 4 * items - front) / Long.BYTES;
        int start = Math.max(head, stride / Long.BYTES);
        int out = PIECE + Work.HEADER + front;
        return (findResidues(page, items, stride, head, start, words)
                        ? writeStrided(words, start, stride, out)
                        : writeSearched(words, out))
                - PIECE;
    }

    /** Returns whether they are those of the stride, which then also has its masks. {@code head} is the first word after the line pointers. */
    private boolean findResidues(int page, int items, int stride, int head, int start, int words) {
        Residues.xor(work, WORDS, 0, start < words ? start : head, Long.BYTES);
        boolean triesStride = stride > 0 && start + PROBED_WORDS < words;
        int kept = 0;
        if (triesStride) {
            Residues.xor(work, WORDS, start, words, stride);
            kept = Residues.findMasks(work, words, MASKS);
            if (kept < CHEAP_ITEM_BYTES * items) {
                return true;
            }
        }
        int probed = triesStride ? head + PROBED_WORDS : head;
        search.start(head, words);
        if (triesStride) {
            search.search(head, probed);
            int counted = (PROBED_WORDS - stride / Long.BYTES) & -16;
            // Where half of all bytes differ, a search gains much more later than it does at first.
            long tolerance = kept < 4 * words ? TOLERANCE : 100;
            if (100L * kept * counted
                    <= tolerance * (words - head) * search.cost(head + stride / Long.BYTES, counted)) {
                Residues.xor(work, WORDS, head, start, Long.BYTES);
                Residues.xor(work, WORDS, start, probed, stride);
                return true;
            }
        }
        // GIN's lists of heap addresses, and GiST's of hashes, have matches as short as those of prose.
        boolean hasLists = u16At(work, page + Pages.SPECIAL_AT) == Pages.SIZE - Long.BYTES
                || u16At(work, WORDS + Long.BYTES * words - 2) == Pages.GIST_PAGE_ID;
        if (items < FEW_ITEMS && (hasLists || isProse(probed, words))) {
            search.searchProse(probed, words);
        } else {
            search.search(probed, words);
        }
        return false;
    }

    /** Looks at a quarter of the bytes. */
    private boolean isProse(int from, int to) {
        int letters = 0;
        for (int at = WORDS + Long.BYTES * from; at < WORDS + Long.BYTES * to - 32; at += 128) {
            letters += Spans.BEST.letters(work, at);
        }
        return 100 * 4 * letters > PROSE * Long.BYTES * (to - from);
    }

    private int writeStrided(int words, int start, int stride, int out) {
        int end = Residues.keepResidues(work, words, out);
        writeHeader(Work.FOLDED + stride / Long.BYTES, start, end);
        Residues.xor(work, MASKS, 0, Work.groups(words), Work.maskDistance(stride));
        var _ = Residues.findMasks(work, Work.groups(words), SPARSE_BITS);
        return Residues.writeSparse(work, Work.groups(words), end);
    }

    private int writeSearched(int words, int out) {
        int kept = Residues.findMasks(work, words, MASKS);
        int end = Residues.keepResidues(work, words, out);
        boolean folds = Folding.pays(work, out, kept);
        end = folds ? Folding.fold(work, out, kept) : end;
        writeHeader(folds ? Work.FOLDED : Work.SEARCHED, kept, end);
        return Jumps.write(work, Work.groups(words), end);
    }

    private void writeHeader(int mode, int detail, int keptEnd) {
        work[PIECE] = (byte) mode;
        putInt(work, PIECE + 1, detail | (keptEnd - PIECE) << 16);
    }

    @Override
    public void copyTo(byte[] target, int to, int codedLength) {
        System.arraycopy(work, PIECE, target, to, codedLength);
    }
}
