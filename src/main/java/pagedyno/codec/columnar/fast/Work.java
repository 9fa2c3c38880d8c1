package pagedyno.codec.columnar.fast;

import pagedyno.kernel.page.Pages;

/**
 * The map of a coder's one scratch array. With an array for each part, the loops run out of registers.
 *
 * <pre>
 * | front | WORDS | RESIDUES | zeros | MASKS | SPARSE_BITS | JUMPS | EXPLICIT | MARKED | PIECE |
 *   the page      word XOR           a byte  a bit for     u16 for a bit for each word  what is
 *                 reference          a word  each mask     a word                       stored
 * </pre>
 *
 * Each part has room for what the loops write past its end.
 */
final class Work {
    static final int WORDS = 24;
    static final int RESIDUES = WORDS + Pages.SIZE + 160;

    /** So many bytes before the masks are never written. */
    static final int ZEROS = 1024;

    static final int MASKS = RESIDUES + Pages.SIZE + 320 + ZEROS;
    static final int SPARSE_BITS = MASKS + 1024 + 64;
    static final int JUMPS = SPARSE_BITS + 128 + 64;
    static final int EXPLICIT = JUMPS + 2048 + 128;
    static final int MARKED = EXPLICIT + 128 + 32;
    static final int PIECE = MARKED + 128 + 32;
    static final int SIZE = PIECE + 11_400;

    /** No piece has more words. Masking a count with it shows the JIT that no index overflows. */
    static final int MOST_WORDS = 1023;

    /** The modes of a piece. Any above these is a stride. */
    static final int SEARCHED = 0;

    static final int FOLDED = 1;

    /** The mode and two u16. */
    static final int HEADER = 5;

    private Work() {}

    /** The bytes before the first word, which are stored as they are. */
    static int front(int length) {
        return 16 + length % Long.BYTES;
    }

    /** The bytes that hold a bit for each of some things. */
    static int groups(int count) {
        return (count + 7) >> 3;
    }

    /** The least multiple of an item's masks that fills whole words. */
    static int maskDistance(int stride) {
        return stride >> Math.min(3, Integer.numberOfTrailingZeros(stride / Long.BYTES));
    }
}
