package pagedyno.codec.pglz;

import static pagedyno.bytes.LittleEndian.longAt;

import pagedyno.bytes.Matches;
import pagedyno.bytes.Slices;
import pagedyno.codec.BlockCodec;
import pagedyno.history.SlotTable;

public final class PglzFastCodec implements BlockCodec {
    private static final int MAX_DISTANCE = 4095;

    private final char[] slots = SlotTable.create();
    private final PglzWriter writer = new PglzWriter();

    @Override
    public int maxCompressedLength(int length) {
        return PglzWriter.maxLength(length);
    }

    @Override
    public int compress(byte[] source, int sourceOffset, int sourceLength, byte[] target, int targetOffset) {
        Slices.check(source, sourceOffset, sourceLength, target, targetOffset, maxCompressedLength(sourceLength));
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

    static final int INS = Integer.getInteger("ins", 2);
    static final int SKIP = Integer.getInteger("skip", 6);
    static final int SH = Integer.getInteger("sh", 0);
    static final int BACK = Integer.getInteger("back", 1);
    private int window(byte[] source, int firstLiteral, int base, int stop, byte[] target) {
        char[] table = slots;
        int anchor = firstLiteral;
        int at = base + 1;
        while (at < stop) {
            int candidate = SlotTable.swap(table, source, base, at);
            long difference = longAt(source, candidate) ^ longAt(source, at);
            if (((int) difference << SH | (at - candidate) & ~MAX_DISTANCE) != 0) {
                candidate = SlotTable.swap(table, source, base, ++at);
                difference = longAt(source, candidate) ^ longAt(source, at);
                if (((int) difference << SH | (at - candidate) & ~MAX_DISTANCE) != 0) {
                    at += 1 + ((at - anchor) >>> SKIP);
                    continue;
                }
            }
            int distance = at - candidate;
            int matchEnd = Matches.end(source, at, distance, difference, Math.min(stop, at + 256));
            if (BACK == 2) {
                int next = SlotTable.swap(table, source, base, at + 1);
                long d2 = longAt(source, next) ^ longAt(source, at + 1);
                if (at + 1 - next <= MAX_DISTANCE && at + 1 + Matches.equalLowBytes(d2) > matchEnd + 1) {
                    at++; distance = at - next;
                    matchEnd = Matches.end(source, at, distance, d2, Math.min(stop, at + 256));
                }
            }
            if (INS > 2) SlotTable.swap(table, source, base, at + 1);
            if (BACK == 1) while (at > anchor && at - distance > base && matchEnd - at < 273 && source[at - 1] == source[at - 1 - distance]) {
                at--;
            }
            writer.sequence(source, anchor, at - anchor, distance, matchEnd - at, target);
            at = matchEnd;
            anchor = at;
            if (at >= stop) break;
            if (INS > 1) SlotTable.swap(table, source, base, at - 2);
            if (INS > 0) SlotTable.swap(table, source, base, at - 1);
        }
        return anchor;
    }

    @Override
    public void decompress(
            byte[] source, int sourceOffset, int sourceLength, byte[] target, int targetOffset, int targetLength) {
        PglzDecoder.decode(source, sourceOffset, sourceLength, target, targetOffset, targetLength);
    }
}
