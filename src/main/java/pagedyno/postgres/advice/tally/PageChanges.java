package pagedyno.postgres.advice.tally;

import pagedyno.input.wal.BlockReference;
import pagedyno.kernel.bytes.Bits;

/**
 * When each page last changed, to the checkpoint cycle. A page's first change in a cycle logs its image or starts it anew,
 * so only those are noted. An image holds the same answer, but a compressed one gives it only when it is unpacked.
 *
 * <pre>
 * slot | 20 bits of the page's hash | 44 bits: the LSN over 8, from the start of the input, plus 1 |
 * </pre>
 */
final class PageChanges {
    private static final int PLACE_BITS = 44;

    private final long[] slots = new long[1 << 21];
    private long origin;

    /** Notes a change, and returns an LSN in the cycle of the one before; or 0, where the input holds none or the block has no image. */
    long replace(BlockReference block, long lsn) {
        origin = origin == 0 ? lsn : origin;
        long hash = block.pageHash();
        int slot = (int) hash & (slots.length - 1);
        long last = slots[slot];
        slots[slot] = (hash & ~Bits.low(PLACE_BITS)) | ((((lsn - origin) >> 3) + 1) & Bits.low(PLACE_BITS));
        if (last == 0 || !block.hasImage()) {
            return 0;
        }
        return (last ^ hash) >>> PLACE_BITS == 0 ? origin + ((last & Bits.low(PLACE_BITS)) << 3) : block.pageLsn();
    }
}
