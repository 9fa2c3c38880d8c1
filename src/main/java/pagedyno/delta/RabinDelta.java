package pagedyno.delta;

import static pagedyno.kernel.bytes.LittleEndian.longAt;

import java.util.Arrays;
import java.util.Objects;
import pagedyno.codec.pglz.format.PglzWriter;
import pagedyno.kernel.history.PglzHistory;
import pagedyno.kernel.history.RollingHash;

/**
 * A reconstruction of the chunkwise "Rabin" encoder of 2013. It indexes whole chunks of the old body, probes once for
 * each chunk of the new one, and writes a pglz stream that refers to the old body alone.
 */
public final class RabinDelta implements DeltaCodec {
    private static final int STARTS_KEPT = 8;
    private static final int MAX_BITS = 14;

    private final HistoryWindow window = new HistoryWindow();
    private final PglzWriter writer = new PglzWriter();
    private final int patternMask;
    private final int minChunk;
    private final int maxChunk;

    /** An open table from a chunk's content to its number, from 1. It is never more than half full. */
    private final char[] numbers = new char[1 << MAX_BITS];

    private final long[] contents = new long[TupleBody.MAX_LENGTH + 1];
    private final byte[] counts = new byte[TupleBody.MAX_LENGTH + 1];
    private final char[] starts = new char[(TupleBody.MAX_LENGTH + 1) * STARTS_KEPT];
    private int bits;

    /** With the patch's constants, as remembered: 4 pattern bits, and chunks of 2 to 4 bytes. */
    public RabinDelta() {
        this(4, 2, 4);
    }

    /** A chunk of at least {@code minChunk} bytes ends where the hash's low bits are zero, or at {@code maxChunk}. */
    public RabinDelta(int patternBits, int minChunk, int maxChunk) {
        if (patternBits < 1 || patternBits > 14 || minChunk < 1 || minChunk > maxChunk || maxChunk > 7) {
            throw new IllegalArgumentException("chunks take 1 to 14 pattern bits, and 1 to 7 bytes");
        }
        this.patternMask = (1 << patternBits) - 1;
        this.minChunk = minChunk;
        this.maxChunk = maxChunk;
    }

    @Override
    public int encode(TupleBody old, TupleBody updated, byte[] target, int targetOffset, int limit) {
        Objects.checkFromIndexSize(targetOffset, DeltaCodec.maxEncodedLength(updated.length()), target.length);
        int seam = old.length();
        int end = seam + updated.length();
        int targetLimit = targetOffset + Math.min(limit, updated.length());
        window.load(old, updated);
        index(seam);
        writer.start(targetOffset);
        int anchor = seam;
        for (int at = seam; at < end && writer.endAfter(at - anchor) < targetLimit; ) {
            int size = chunkSize(seam, at, end);
            int number = numbers[slotOf(content(at, size))];
            int best = PglzWriter.MIN_MATCH - 1;
            int distance = 0;
            for (int i = 0; i < counts[number]; i++) {
                int start = starts[number * STARTS_KEPT + i];
                int length = window.agreement(start, at, Math.min(end - at, seam - start));
                if (length > best && at - start <= PglzHistory.MAX_DISTANCE) {
                    best = length;
                    distance = at - start;
                }
            }
            if (distance == 0) {
                at += size;
            } else {
                writer.sequence(window.bytes, anchor, at - anchor, distance, best, target);
                at += best;
                anchor = at;
            }
        }
        return writer.finish(window.bytes, anchor, end, target, targetOffset, targetLimit);
    }

    private void index(int oldLength) {
        bits = Math.clamp(Integer.SIZE + 1 - Integer.numberOfLeadingZeros(oldLength), 4, MAX_BITS);
        Arrays.fill(numbers, 0, 1 << bits, (char) 0);
        int distinct = 0;
        for (int at = 0, size; at < oldLength; at += size) {
            size = chunkSize(0, at, oldLength);
            long content = content(at, size);
            int slot = slotOf(content);
            if (numbers[slot] == 0) {
                numbers[slot] = (char) ++distinct;
                contents[distinct] = content;
                counts[distinct] = 0;
            }
            int number = numbers[slot];
            if (counts[number] < STARTS_KEPT) {
                starts[number * STARTS_KEPT + counts[number]++] = (char) at;
            }
        }
    }

    /** Cuts one chunk at {@code at}, from a body that lies between {@code first} and {@code end}. */
    private int chunkSize(int first, int at, int end) {
        byte[] bytes = window.bytes;
        int most = Math.min(maxChunk, end - at);
        int last = at + minChunk - 1;
        int hash = 0;
        for (int i = Math.max(first, last - 3); i <= last; i++) {
            hash = RollingHash.roll(hash, (byte) 0, bytes[i]);
        }
        while (last + 1 - at < most && (hash & patternMask) != 0) {
            last++;
            hash = RollingHash.roll(hash, last - 4 < first ? 0 : bytes[last - 4], bytes[last]);
        }
        return Math.min(most, last + 1 - at);
    }

    /** The chunk's bytes, above its size. */
    private long content(int at, int size) {
        return longAt(window.bytes, at) << (Long.SIZE - Byte.SIZE * size) | size;
    }

    private int slotOf(long content) {
        int slot = (int) (((content ^ content >>> 32) * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - bits));
        while (numbers[slot] != 0 && contents[numbers[slot]] != content) {
            slot = (slot + 1) & ((1 << bits) - 1);
        }
        return slot;
    }

    @Override
    public void decode(TupleBody old, byte[] delta, int deltaOffset, int deltaLength, TupleBody updated) {
        window.decode(old, delta, deltaOffset, deltaLength, updated);
    }
}
