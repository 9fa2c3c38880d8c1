package pagedyno.history;

import static pagedyno.bytes.LittleEndian.longAt;

import java.util.Arrays;

/** A history of one position a slot under a multiplicative hash: a new position evicts the old one. */
public final class SlotTable {
    /** Positions lie at most this far past the {@code base} of their window. */
    public static final int WINDOW = Character.MAX_VALUE;

    private static final int BITS = 13;

    /** Knuth's multiplier: a prime near 2^32 over the golden ratio. */
    static final int GOLDEN = 0x9E3779B1;

    private SlotTable() {}

    public static char[] create() {
        return new char[1 << BITS];
    }

    /** Points every slot at the window's first byte. Callers compare bytes anyway, so no slot needs to be empty. */
    public static void clear(char[] slots) {
        Arrays.fill(slots, (char) 0);
    }

    /** Enters a position under its first four bytes, and returns the one that it evicts. */
    public static int swap(char[] slots, byte[] bytes, int base, int at) {
        return swap(slots, bytes, base, at, GOLDEN);
    }

    /** Likewise under its first three bytes. */
    public static int swapThree(char[] slots, byte[] bytes, int base, int at) {
        return swap(slots, bytes, base, at, GOLDEN << Byte.SIZE);
    }

    private static int swap(char[] slots, byte[] bytes, int base, int at, int multiplier) {
        // The caller compares this same word, and so shares the load and its bounds check.
        return base + exchange(slots, slot((int) longAt(bytes, at), multiplier, BITS), at - base);
    }

    /** The top bits of a product, which depend on every bit of the word. */
    public static int slot(int word, int multiplier, int bits) {
        return (word * multiplier) >>> (Integer.SIZE - bits);
    }

    static int exchange(char[] slots, int slot, int position) {
        int evicted = slots[slot];
        slots[slot] = (char) position;
        return evicted;
    }

    /** Returns the multiplier under which only the first 3 or 4 bytes of a word count. */
    static int multiplier(int bytes) {
        return GOLDEN << Byte.SIZE * (Integer.BYTES - bytes);
    }

    /** Enters a position under the product of its word, and returns the one that it evicts. The mask spares a bounds check. */
    static int swap(char[] slots, int product, int position) {
        return exchange(slots, product >>> (Integer.SIZE - BITS) & (slots.length - 1), position);
    }
}
