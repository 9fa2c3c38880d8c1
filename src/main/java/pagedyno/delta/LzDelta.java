package pagedyno.delta;

import static pagedyno.kernel.bytes.LittleEndian.intAt;

import java.util.Objects;
import pagedyno.codec.pglz.format.PglzWriter;
import pagedyno.kernel.history.PglzHistory;
import pagedyno.kernel.history.SlotTable;
import pagedyno.kernel.history.StampedTable;

/**
 * A reconstruction of the "lz snappy hash" encoder of 2013: a pglz stream whose history starts with the old body. It
 * has one candidate a position, under Snappy's multiplicative hash, and matches earlier new bytes too.
 */
public final class LzDelta implements DeltaCodec {
    private static final int MULTIPLIER = 0x1E35A7BD;
    private static final int MAX_BITS = 12;

    private final HistoryWindow window = new HistoryWindow();
    private final StampedTable table = new StampedTable(MAX_BITS);
    private final PglzWriter writer = new PglzWriter();

    @Override
    public int encode(TupleBody old, TupleBody updated, byte[] target, int targetOffset, int limit) {
        Objects.checkFromIndexSize(targetOffset, DeltaCodec.maxEncodedLength(updated.length()), target.length);
        byte[] bytes = window.bytes;
        int end = old.length() + updated.length();
        int bits = Math.clamp(Integer.SIZE - Integer.numberOfLeadingZeros(end - 1), 8, MAX_BITS);
        int useful = Math.min(limit, updated.length());
        window.load(old, updated);
        table.forget();
        // Backwards, so that the earliest position wins its slot.
        for (int at = old.length() - 4; at >= 0; at--) {
            table.exchange(SlotTable.slot(intAt(bytes, at), MULTIPLIER, bits), at);
        }
        writer.start(targetOffset);
        int anchor = old.length();
        int stop = giveUpAt(anchor, targetOffset + useful, end);
        for (int at = anchor; at < stop; ) {
            int word = intAt(bytes, at);
            int candidate = table.exchange(SlotTable.slot(word, MULTIPLIER, bits), at);
            // Whether a slot is empty is a coin toss, so it is folded into the one test.
            if (((intAt(bytes, Math.max(0, candidate)) ^ word)
                            | (candidate | PglzHistory.MAX_DISTANCE - (at - candidate)) >> 31)
                    != 0) {
                at++;
                continue;
            }
            int length = window.agreement(candidate, at, end - at);
            writer.sequence(bytes, anchor, at - anchor, at - candidate, length, target);
            at += length;
            anchor = at;
            stop = giveUpAt(anchor, targetOffset + useful, end);
        }
        return writer.finish(bytes, anchor, end, target, targetOffset, targetOffset + useful);
    }

    /** Returns where literals alone would have passed the limit, or else where the last word starts. */
    private int giveUpAt(int anchor, int targetLimit, int end) {
        return Math.min(end - 3, anchor + (targetLimit - writer.endAfter(0)) * 8 / 9 + 2);
    }

    @Override
    public void decode(TupleBody old, byte[] delta, int deltaOffset, int deltaLength, TupleBody updated) {
        window.decode(old, delta, deltaOffset, deltaLength, updated);
    }
}
