package pagedyno.kernel.history;

import java.util.Arrays;

/** A table of one position a slot that is emptied by starting a generation, in place of being cleared. */
public final class StampedTable {
    /** Positions stay below this. */
    private static final int GENERATION = 1 << 16;

    private final int[] slots;
    private int stamp = GENERATION;

    public StampedTable(int bits) {
        slots = new int[1 << bits];
    }

    public void forget() {
        stamp += GENERATION;
        if (stamp < 0) {
            Arrays.fill(slots, 0);
            stamp = GENERATION;
        }
    }

    /** Enters a position, and returns the one that it evicts, or a negative number. */
    public int exchange(int slot, int position) {
        int evicted = slots[slot];
        slots[slot] = stamp + position;
        return evicted - stamp;
    }
}
