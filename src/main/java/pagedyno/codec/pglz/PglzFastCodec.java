package pagedyno.codec.pglz;

import static pagedyno.kernel.bytes.LittleEndian.longAt;

import pagedyno.codec.BlockCodec;
import pagedyno.codec.pglz.format.PglzWriter;
import pagedyno.kernel.bytes.Copies;
import pagedyno.kernel.bytes.Matches;
import pagedyno.kernel.bytes.Scratch;
import pagedyno.kernel.bytes.Slices;
import pagedyno.kernel.history.SlotTable;

/**
 * Writes pglz that PostgreSQL decodes, from one candidate a position. Like PostgreSQL's default strategy it refuses a
 * block under 32 bytes, or one that does not shrink by a quarter. Its decoder is that of {@link PglzCodec}. */
public final class PglzFastCodec implements BlockCodec {
    private static final int MAX_DISTANCE = 4095;

    /** A search may count 15 bytes more, which still fits a reference. */
    private static final int LONGEST_SEARCH = 256;

    private final Scratch scratch = new Scratch();
    private final char[] slots = SlotTable.create();
    private final PglzWriter writer = new PglzWriter();
    private final PglzBlockDecoder decoder = new PglzBlockDecoder();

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
        int targetLimit = targetOffset + PglzStrategy.DEFAULT.outputLimit(sourceLength);
        int end = sourceOffset + sourceLength;
        int anchor = sourceOffset;
        writer.start(targetOffset);
        for (int base = sourceOffset; base < end - 16; ) {
            int stop = base + Math.min(SlotTable.WINDOW, end - 16 - base);
            SlotTable.clear(slots);
            anchor = window(source, anchor, base, stop, target);
            base = Math.max(anchor, stop);
        }
        return writer.finish(source, anchor, end, target, targetOffset, targetLimit);
    }

    private int window(byte[] source, int firstLiteral, int base, int stop, byte[] target) {
        char[] table = slots;
        int anchor = firstLiteral;
        int at = base + 1;
        while (Copies.isBefore(at, stop)) {
            int candidate = SlotTable.swapThree(table, source, base, at);
            long difference = longAt(source, candidate) ^ longAt(source, at);
            if (((int) difference << 8 | ((at - candidate) & ~MAX_DISTANCE)) != 0) {
                candidate = SlotTable.swapThree(table, source, base, ++at);
                difference = longAt(source, candidate) ^ longAt(source, at);
                if (((int) difference << 8 | ((at - candidate) & ~MAX_DISTANCE)) != 0) {
                    at += 1 + ((at - anchor) >>> 4);
                    continue;
                }
            }
            int distance = at - candidate;
            int matchEnd = Matches.end(source, at, distance, difference, at + Math.min(stop - at, LONGEST_SEARCH));
            writer.sequence(source, anchor, at - anchor, distance, matchEnd - at, target);
            at = matchEnd;
            anchor = at;
        }
        return anchor;
    }

    @Override
    public void decompress(
            byte[] source, int sourceOffset, int sourceLength, byte[] target, int targetOffset, int targetLength) {
        try (Scratch _ = scratch.take()) {
            decoder.decode(source, sourceOffset, sourceLength, target, targetOffset, targetLength);
        }
    }
}
