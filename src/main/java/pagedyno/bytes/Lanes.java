package pagedyno.bytes;

/** Arithmetic on the eight bytes of a word, each on its own. */
public final class Lanes {
    public static final long ONES = 0x0101010101010101L;
    public static final long TOPS = 0x8080808080808080L;

    private Lanes() {}

    public static long broadcast(int value) {
        return (value & 0xFF) * ONES;
    }

    /** Sets the top bit of each byte that is not zero, and no other. */
    public static long nonZero(long word) {
        return ((word & ~TOPS) + ~TOPS | word) & TOPS;
    }

    /** Fills each byte whose top bit is set. */
    public static long fill(long tops) {
        return (tops >>> 7) * 0xFF;
    }

    /** Fills each byte whose bit in an 8-bit mask is set. */
    public static long spread(int mask) {
        return Long.expand(mask, ONES) * 0xFF;
    }

    public static long add(long a, long b) {
        return ((a & ~TOPS) + (b & ~TOPS)) ^ ((a ^ b) & TOPS);
    }

    public static long subtract(long a, long b) {
        return ((a | TOPS) - (b & ~TOPS)) ^ ((a ^ ~b) & TOPS);
    }

    /** Maps 0, -1, 1, -2... to 0, 1, 2, 3... */
    public static long zigzag(long word) {
        return (word & ~TOPS) << 1 ^ fill(word & TOPS);
    }

    public static long unzigzag(long word) {
        return (word >>> 1 & ~TOPS) ^ (word & ONES) * 0xFF;
    }

    /** Each byte becomes the sum of itself and those below it. */
    public static long runningSums(long word) {
        long pairs = add(word, word << 8);
        long fours = add(pairs, pairs << 16);
        return add(fours, fours << 32);
    }

    /** Returns the OR of all bytes. */
    public static int union(long word) {
        int half = (int) (word | word >>> 32);
        half |= half >>> 16;
        return (half | half >>> 8) & 0xFF;
    }

    /** Transposes the 8 by 8 bytes in eight words. */
    public static void transpose(long[] words, int at) {
        for (int i = 0; i < 4; i++) {
            swap(words, at + i, 4, 0x00000000FFFFFFFFL);
        }
        for (int i = 0; i < 4; i++) {
            swap(words, at + i + (i & 2), 2, 0x0000FFFF0000FFFFL);
        }
        for (int i = 0; i < 4; i++) {
            swap(words, at + 2 * i, 1, 0x00FF00FF00FF00FFL);
        }
    }

    private static void swap(long[] words, int at, int distance, long mask) {
        long moved = (words[at] >>> (8 * distance) ^ words[at + distance]) & mask;
        words[at] ^= moved << (8 * distance);
        words[at + distance] ^= moved;
    }
}
