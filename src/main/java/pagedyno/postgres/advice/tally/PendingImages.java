package pagedyno.postgres.advice.tally;

import java.util.stream.LongStream;
import pagedyno.kernel.bytes.Bits;

/**
 * Pages whose image a lever would do away with, unless a later record needs it in that one's place. When the table is
 * full it keeps every other page, by hash, and each of those then stands for two.
 *
 * <pre>
 * entry | 38 bits of the page's hash | 12 bits tag | 14 bits the image's length; 0 once it is settled |
 * </pre>
 */
final class PendingImages {
    static final int TAGS = 1 << 12;

    private static final int LENGTH_BITS = 14;
    private static final int HASH_SHIFT = 26;

    private final int mostSlots;
    private long[] slots = new long[1 << 10];
    private int used;
    private int thinning;

    /** 32 MB by default. */
    PendingImages() {
        this(1 << 22);
    }

    PendingImages(int mostSlots) {
        this.mostSlots = mostSlots;
    }

    boolean isEmpty() {
        return used == 0;
    }

    /** How many pages each one that is kept stands for. */
    long weight() {
        return 1L << thinning;
    }

    private boolean keeps(long hash) {
        return Long.numberOfLeadingZeros(hash) >= thinning;
    }

    private int find(long hash) {
        int slot = (int) (hash >>> HASH_SHIFT) & (slots.length - 1);
        while (slots[slot] != 0 && (slots[slot] ^ hash) >>> HASH_SHIFT != 0) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }

    void put(long hash, int tag, int length) {
        if (keeps(hash)) {
            int slot = find(hash);
            used += slots[slot] == 0 ? 1 : 0;
            slots[slot] = hash >>> HASH_SHIFT << HASH_SHIFT | (long) tag << LENGTH_BITS | length;
            if (used > slots.length / 2) {
                rebuild();
            }
        }
    }

    private void rebuild() {
        long[] old = slots;
        if (LongStream.of(old).filter(entry -> length(entry) > 0).count() > old.length / 4) {
            thinning += old.length >= mostSlots ? 1 : 0;
            slots = new long[Math.min(mostSlots, 2 * old.length)];
        } else {
            slots = new long[old.length];
        }
        used = 0;
        for (long entry : old) {
            if (length(entry) > 0 && keeps(entry)) {
                slots[find(entry)] = entry;
                used++;
            }
        }
    }

    /** Returns the page's entry, whose length is 0 where no image is pending. */
    long get(long hash) {
        return slots[find(hash)];
    }

    void settle(long hash) {
        slots[find(hash)] &= ~Bits.low(LENGTH_BITS);
    }

    static int length(long entry) {
        return (int) (entry & Bits.low(LENGTH_BITS));
    }

    static int tag(long entry) {
        return (int) (entry >>> LENGTH_BITS) & (TAGS - 1);
    }
}
