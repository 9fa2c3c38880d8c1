package pagedyno.kernel.history;

import static pagedyno.kernel.bytes.LittleEndian.longAt;

import java.util.Arrays;
import pagedyno.kernel.bytes.Bits;

/** A history of one position a slot under a multiplicative hash: a new position evicts the old one. */
public final class SlotTable {
    /** Positions lie at most this far past the {@code base} of their window. */
    public static final int WINDOW = Character.MAX_VALUE;

    private static final int BITS = 13;

    private SlotTable() {}

    public static char[] create() {
        return new char[1 << BITS];
    }

    /** Points every slot at the window's first byte. Callers compare bytes anyway, so no slot needs to be empty. */
    public static void clear(char[] slots) {
        Arrays.fill(slots, (char) 0);
    }

    /** Enters a position under its first three bytes, and returns the one that it evicts. */
    public static int swapThree(char[] slots, byte[] bytes, int base, int at) {
        // The caller compares this same word, and so shares the load and its bounds check. The mask spares another.
        return base
                + exchange(
                        slots,
                        slot((int) longAt(bytes, at), Bits.GOLDEN_INT << Byte.SIZE, BITS) & (slots.length - 1),
                        at - base);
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
}
