package pagedyno.kernel.history;

import static pagedyno.kernel.bytes.LittleEndian.longAt;

import java.util.stream.IntStream;
import pagedyno.kernel.bytes.Kernels;
import pagedyno.kernel.bytes.Matches;

/** A history of one position a slot: a position's only candidate is the one that it evicted. */
public final class SlotFinder implements MatchFinder {
    private final byte[] window = new byte[MAX_BLOCK + PglzHistory.MAX_LENGTH + Kernels.OVERRUN];
    private final int[] slots = new int[MAX_BLOCK + Kernels.OVERRUN];
    private final int[] candidates = new int[MAX_BLOCK];
    private final MatchTally tally = new MatchTally();
    private final PositionHash hash;
    private final int bits;
    private final boolean stamped;
    private final char[] clearedTable;
    private final StampedTable stampedTable;
    private int length;

    public SlotFinder(PositionHash hash, int bits, boolean stamped) {
        this.hash = hash;
        this.bits = bits;
        this.stamped = stamped;
        clearedTable = new char[stamped ? 0 : 1 << bits];
        stampedTable = new StampedTable(stamped ? bits : 0);
    }

    @Override
    public void insert(byte[] block) {
        length = block.length;
        System.arraycopy(block, 0, window, 0, length);
        int count = length - 3;
        hash.hash(window, count, bits, slots);
        if (stamped) {
            stampedTable.forget();
            for (int at = 0; at < count; at++) {
                candidates[at] = stampedTable.exchange(slots[at], at);
            }
        } else {
            SlotTable.clear(clearedTable);
            for (int at = 0; at < count; at++) {
                candidates[at] = SlotTable.exchange(clearedTable, slots[at], at);
            }
        }
    }

    @Override
    public long match() {
        for (int at = 1; at < length - 3; ) {
            // An empty slot reads as position 0 either way.
            int distance = at - Math.max(0, candidates[at]);
            long difference = longAt(window, at) ^ longAt(window, at - distance);
            if ((int) difference << Byte.SIZE != 0 || distance > PglzHistory.MAX_DISTANCE) {
                at++;
                continue;
            }
            int limit = Math.min(length, at + PglzHistory.MAX_LENGTH);
            int end = Math.min(limit, Matches.end(window, at, distance, difference, limit));
            tally.add(at, distance, end - at);
            at = end;
        }
        return tally.finish(length);
    }

    @Override
    public int[] ranks() {
        int[] counts = new int[1 << bits];
        return IntStream.range(0, length - 3).map(at -> counts[slots[at]]++).toArray();
    }
}
