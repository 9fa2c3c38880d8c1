package pagedyno.kernel.history;

import static pagedyno.kernel.bytes.LittleEndian.intAt;

import java.lang.invoke.MethodHandles;
import java.util.Arrays;
import pagedyno.kernel.bytes.Copies;
import pagedyno.kernel.bytes.Outlined;
import pagedyno.kernel.bytes.Spans;
import pagedyno.kernel.bytes.Sweep;

/**
 * Finds greedy matches of 4 bytes or more, up to 65,535 bytes back. It {@link Sweep sweeps} a kilobyte, which stays in the
 * first cache, and then goes from hit to hit. A format's encoder extends it, and writes each match as it is found.
 */
public abstract class SweepParser {
    /** So many bytes are compared or copied in one go. */
    protected static final int SPAN = 32;

    /** A longer block slides through the work array, by {@link #HISTORY} at a time. */
    private static final int INPUT = Sweep.ROOM;

    private static final int HISTORY = 1 << 16;
    private static final int SLACK = 4 * SPAN;

    /** No match starts in the last 12 bytes, and none covers the last 5, as LZ4 demands. */
    private static final int NO_START = 12;

    private static final int NO_MATCH = 5;

    /** After so many bytes without a match, positions are probed. */
    private static final int BARREN = 512;

    private static final int WIDEST_STEP = 256;

    /** They are probed too after a sweep whose bytes shrank to this share. */
    private static final int FEW_MATCHES_ONE_IN = 4;

    /** What probing costs for a match and for a literal, in swept positions. It goes on until it has cost more than it saved. */
    private static final int MATCH_COST = 16;

    private static final int LITERAL_COST = 2;
    private static final int MOST_SAVED = 128;

    private final Sweep sweep = new Sweep();

    @SuppressWarnings("this-escape") // The handle only keeps it.
    private final Outlined follow = new Outlined(MethodHandles.lookup(), this, "follow", 4);

    @SuppressWarnings("this-escape") // Likewise.
    private final Outlined probe = new Outlined(MethodHandles.lookup(), this, "probe", 4);

    private final int patience;
    private byte[] work = {};
    private byte[] source = {};
    private byte[] target = {};

    /** What turns a place in the work array into one in the source. */
    private int toSource;

    private int anchor;
    private int out;

    /** Without a match, probing skips one more byte for each 2^patience that it has passed. */
    protected SweepParser(int patience) {
        this.patience = patience;
    }

    /**
     * Writes some literals, and the match that follows them. Up to {@link #SPAN} literals may be read from the bytes, and
     * more need {@link #copyLiterals}. Returns where the output ends.
     */
    protected abstract int sequence(
            byte[] bytes, int from, int literals, int distance, int length, byte[] output, int to);

    /** Writes the literals after the last match, and returns where the output ends. */
    protected abstract int finish(byte[] bytes, int from, int literals, byte[] output, int to);

    /** It may write {@link #SPAN} bytes more. Very many literals may have slid out of the work array. */
    protected final void copyLiterals(byte[] bytes, int from, int literals, byte[] output, int to) {
        if (literals > 8 * SPAN) {
            System.arraycopy(source, from + toSource, output, to, literals);
            return;
        }
        int done = 0;
        do {
            Spans.BEST.copy(bytes, from + done, output, to + done);
            done += SPAN;
        } while (Copies.isBefore(done, literals));
    }

    /** Returns where the output ends. */
    public final int encode(byte[] block, int from, int length, byte[] output, int to) {
        if (work.length < INPUT + Math.min(length, 2 * HISTORY) + SLACK) {
            work = new byte[INPUT + Math.clamp(2L * length, 1 << 13, 2 * HISTORY) + SLACK];
        }
        sweep.start(length);
        source = block;
        target = output;
        toSource = from - INPUT;
        anchor = INPUT;
        out = to;
        for (int first = INPUT; ; first = INPUT + HISTORY) {
            int left = from + length - (toSource + INPUT);
            int end = INPUT + Math.min(left, 2 * HISTORY);
            System.arraycopy(block, toSource + INPUT, work, INPUT, end - INPUT);
            Arrays.fill(work, end, end + SPAN, (byte) 0);
            parseLoaded(first, end - NO_START, Math.min(end, INPUT + left - NO_MATCH), toSource - from);
            if (end - INPUT == left) {
                // The caller's arrays may be large, and must not be kept alive.
                source = target = work;
                return finish(block, anchor + toSource, end - anchor, output, out);
            }
            toSource += HISTORY;
            anchor -= HISTORY;
        }
    }

    /** What a match has covered is not swept. */
    private void parseLoaded(int first, int stop, int limit, int toPosition) {
        int start = Math.max(first, anchor);
        if (stop - start > Sweep.MOST_POSITIONS) {
            start = probe.run(work, start, stop, limit, toPosition);
        }
        while (start < stop) {
            int count = Math.min(stop - start, Sweep.MOST_POSITIONS);
            int outBefore = out;
            sweep.over(work, start, count, start + toPosition);
            anchor = follow.run(work, start, count, limit, anchor);
            start += count;
            start = start - anchor > BARREN || FEW_MATCHES_ONE_IN * (out - outBefore) < count
                    ? probe.run(work, Math.max(start, anchor), stop, limit, toPosition)
                    : Math.max(start, anchor - 2);
        }
    }

    /** Tries one position at a time, which beats a sweep where matches are long or absent. Returns where it stopped. */
    int probe(byte[] bytes, int start, int stop, int limit, int toPosition) {
        int from = anchor;
        int at = start;
        for (int saved = 0; saved >= 0 && at < stop; ) {
            int distance = sweep.probe(bytes, at, at + toPosition);
            if (distance == 0 || intAt(bytes, at) != intAt(bytes, at - distance)) {
                at += 1 + Math.min((at - from) >>> patience, WIDEST_STEP);
                continue;
            }
            int end = at + Math.min(longMatch(bytes, at, distance, limit), limit - at);
            int earliest = Math.max(Math.max(from, INPUT + distance), at - Sweep.MOST_POSITIONS);
            while (at > earliest && bytes[at - 1] == bytes[at - 1 - distance]) {
                at--;
            }
            out = sequence(bytes, from, at - from, distance, end - at, target, out);
            saved = Math.min(
                    MOST_SAVED, saved + end - at - MATCH_COST - (LITERAL_COST - 1) * Math.min(at - from, SPAN));
            from = at = end;
        }
        anchor = from;
        return at;
    }

    /** It may count a span beyond the limit. A constant step lets the comparisons overlap. */
    private static int longMatch(byte[] bytes, int at, int distance, int limit) {
        int end = at;
        int more;
        while ((more = Spans.BEST.equalPrefix(bytes, end, end - distance)) == SPAN
                && Copies.isBefore(end + SPAN, limit)) {
            end += SPAN;
        }
        return end + more - at;
    }

    /** Writes the matches that start among the swept positions. None ends beyond the limit. Returns where the last one ends. */
    int follow(byte[] bytes, int start, int count, int limit, int firstLiteral) {
        byte[] output = target;
        int to = out;
        int from = firstLiteral;
        for (int i = Math.max(from - start, 0); Copies.isBefore(i, count); ) {
            long hits = Sweep.hitsFrom(bytes, i);
            if (hits == 0) {
                i += 56;
                continue;
            }
            i += Long.numberOfTrailingZeros(hits);
            if (i >= count) {
                break;
            }
            int distance = Sweep.distance(bytes, i);
            int at = start + i;
            int length = Spans.BEST.equalPrefix(bytes, at, at - distance);
            if (Integer.compareUnsigned(length - 4, SPAN - 4) >= 0) {
                if (length < 4 || distance == 0) {
                    i++;
                    continue;
                }
                length += longMatch(bytes, at + SPAN, distance, limit);
            }
            i += length;
            length = Math.min(length, limit - at);
            to = sequence(bytes, from, at - from, distance, length, output, to);
            from = at + length;
        }
        out = to;
        return from;
    }
}
