package pagedyno.kernel.bytes;

/** Arithmetic on the eight bytes of a word, each on its own. */
public final class Lanes {
    public static final long ONES = 0x0101010101010101L;
    public static final long TOPS = 0x8080808080808080L;

    private static final long HALVES = 0x00000000FFFFFFFFL;
    private static final long QUARTERS = 0x0000FFFF0000FFFFL;
    private static final long EIGHTHS = 0x00FF00FF00FF00FFL;

    private Lanes() {}

    /** Counts the bytes from 0x20 to 0x7F: those with bit 5 or 6, and without bit 7. */
    public static int printable(long bytes) {
        return Long.bitCount((bytes << 1 | bytes << 2) & ~bytes & TOPS);
    }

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

    /** Transposes the 8 by 8 bytes in eight words. They stay in locals: in the array, each swap paid for four checked accesses. */
    public static void transpose(long[] words, int at) {
        long a = words[at];
        long b = words[at + 1];
        long c = words[at + 2];
        long d = words[at + 3];
        long e = words[at + 4];
        long f = words[at + 5];
        long g = words[at + 6];
        long h = words[at + 7];
        long moved = ((a >>> 32) ^ e) & HALVES;
        a ^= moved << 32;
        e ^= moved;
        moved = ((b >>> 32) ^ f) & HALVES;
        b ^= moved << 32;
        f ^= moved;
        moved = ((c >>> 32) ^ g) & HALVES;
        c ^= moved << 32;
        g ^= moved;
        moved = ((d >>> 32) ^ h) & HALVES;
        d ^= moved << 32;
        h ^= moved;
        moved = ((a >>> 16) ^ c) & QUARTERS;
        a ^= moved << 16;
        c ^= moved;
        moved = ((b >>> 16) ^ d) & QUARTERS;
        b ^= moved << 16;
        d ^= moved;
        moved = ((e >>> 16) ^ g) & QUARTERS;
        e ^= moved << 16;
        g ^= moved;
        moved = ((f >>> 16) ^ h) & QUARTERS;
        f ^= moved << 16;
        h ^= moved;
        moved = ((a >>> 8) ^ b) & EIGHTHS;
        a ^= moved << 8;
        b ^= moved;
        moved = ((c >>> 8) ^ d) & EIGHTHS;
        c ^= moved << 8;
        d ^= moved;
        moved = ((e >>> 8) ^ f) & EIGHTHS;
        e ^= moved << 8;
        f ^= moved;
        moved = ((g >>> 8) ^ h) & EIGHTHS;
        g ^= moved << 8;
        h ^= moved;
        words[at] = a;
        words[at + 1] = b;
        words[at + 2] = c;
        words[at + 3] = d;
        words[at + 4] = e;
        words[at + 5] = f;
        words[at + 6] = g;
        words[at + 7] = h;
    }
}
