package pagedyno.codec.pglz;

import static pagedyno.kernel.bytes.LittleEndian.longAt;

import pagedyno.codec.BlockCodec;
import pagedyno.codec.pglz.format.PglzWriter;
import pagedyno.kernel.bytes.Lanes;
import pagedyno.kernel.bytes.Scratch;
import pagedyno.kernel.bytes.Slices;
import pagedyno.kernel.history.PglzHistory;

/** pglz, byte for byte as PostgreSQL's C writes it where {@code char} is signed, as on x86-64. A stream holds no length, and like that C the decoder cuts a last reference to fit. So a {@code targetLength} that is a little too short may pass. */
public final class PglzCodec implements BlockCodec {
    /** What a search may look at beyond its position: the longest match, and the bytes that hash its end. */
    private static final int LOOKAHEAD = PglzWriter.MAX_MATCH + 4;

    private final Scratch scratch = new Scratch();
    private final PglzStrategy strategy;
    private final PglzHistory history;
    private final PglzWriter writer = new PglzWriter();
    private final PglzBlockDecoder decoder = new PglzBlockDecoder();

    public PglzCodec() {
        this(PglzStrategy.DEFAULT);
    }

    public PglzCodec(PglzStrategy strategy) {
        this.strategy = strategy;
        this.history = new PglzHistory(
                PglzStrategy.GOOD_MATCH,
                strategy.goodMatchDropPercent(),
                PglzHistory.bucketsFor(Integer.MAX_VALUE),
                false);
    }

    @Override
    public int maxCompressedLength(int length) {
        return PglzWriter.maxLength(length);
    }

    @Override
    public int compress(byte[] source, int sourceOffset, int sourceLength, byte[] target, int targetOffset) {
        Slices.check(source, sourceOffset, sourceLength, target, targetOffset, maxCompressedLength(sourceLength));
        try (Scratch _ = scratch.take()) {
            return encode(source, sourceOffset, sourceLength, target, targetOffset);
        }
    }

    private int encode(byte[] source, int sourceOffset, int sourceLength, byte[] target, int targetOffset) {
        int targetLimit = targetOffset + strategy.outputLimit(sourceLength);
        int sourceEnd = sourceOffset + sourceLength;
        int buckets = PglzHistory.bucketsFor(sourceLength);
        int anchor = sourceOffset;
        int at = sourceOffset;
        writer.start(targetOffset);
        // A block beyond the history's capacity goes through it in overlapping windows.
        while (at < sourceEnd && writer.endAfter(at - anchor) < targetLimit) {
            int start = Math.max(sourceOffset, at - PglzHistory.MAX_DISTANCE);
            int loaded = at == sourceOffset
                    ? firstWindow(source, sourceOffset, sourceLength)
                    : Math.min(PglzHistory.CAPACITY, sourceEnd - start);
            int stop = start + loaded == sourceEnd ? sourceEnd : start + loaded - LOOKAHEAD;
            int shift = PglzHistory.FIRST - start;
            history.load(source, start, loaded, buckets);
            long match;
            while ((match = history.nextMatch(at + shift, stop + shift)) != 0) {
                at = PglzHistory.position(match) - shift;
                if (anchor == sourceOffset && at - anchor > strategy.maxLeadingLiterals()) {
                    return REFUSED;
                }
                int length = PglzHistory.length(match);
                if (at <= sourceEnd - Long.BYTES) {
                    writer.sequence(source, anchor, at - anchor, PglzHistory.distance(match), length, target);
                } else {
                    writer.literals(source, anchor, at, target);
                    writer.sequence(history.window(), 0, 0, PglzHistory.distance(match), length, target);
                }
                at += length;
                anchor = at;
                if (writer.endAfter(0) >= targetLimit) {
                    return REFUSED;
                }
            }
            at = Math.max(at, stop);
            if (anchor == sourceOffset && at - anchor > strategy.maxLeadingLiterals()) {
                return REFUSED;
            }
        }
        return writer.finish(source, anchor, sourceEnd, target, targetOffset, targetLimit);
    }

    /** A block that is refused for its start should not be hashed whole. One that starts with zeros, as a page does, hardly ever is. */
    private int firstWindow(byte[] source, int from, int length) {
        boolean mayBeRefused = length / 4 > strategy.maxLeadingLiterals()
                && Long.bitCount(Lanes.nonZero(longAt(source, from)) >>> 1 | Lanes.nonZero(longAt(source, from + 8)))
                        >= 15;
        return mayBeRefused ? strategy.maxLeadingLiterals() + 1 + LOOKAHEAD : Math.min(PglzHistory.CAPACITY, length);
    }

    @Override
    public void decompress(
            byte[] source, int sourceOffset, int sourceLength, byte[] target, int targetOffset, int targetLength) {
        try (Scratch _ = scratch.take()) {
            decoder.decode(source, sourceOffset, sourceLength, target, targetOffset, targetLength);
        }
    }
}
