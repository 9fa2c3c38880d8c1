package pagedyno.delta;

import java.util.Objects;

/**
 * Compares old and new a word at a time, with no table, and keeps what changed. A delta is at most one byte longer
 * than {@link PrefixDelta}'s.
 *
 * <p>It is a list of steps, each of which adds bytes to the new body. A cursor in the old body moves along with them;
 * it starts so that the columns of both versions line up. After the last step, the rest of the old body is copied.
 *
 * <pre>
 * step      kkkccccc             n = c + 1 below c = 24
 *           kkkccccc u8          n = (c - 24) * 256 + u8 below c = 31
 *           kkk11111 u16         n = u16
 *
 * k = 0     keep      n old bytes
 *     1     literal   n bytes follow
 *     2     masked    n old words of 8 bytes; for each a mask byte follows, then the bytes that its set bits replace
 *     3, 4  repeat    the last 1 or 2 new bytes, for n bytes
 *     5, 6  move      the cursor n bytes forwards or backwards
 *     7     version   only as the first byte. 0xE0: a prefix delta follows. Other values are kept for later formats
 * </pre>
 */
public final class MaskDelta implements DeltaCodec {
    static final int KEEP = 0x00;
    static final int LITERAL = 0x20;
    static final int MASKED = 0x40;
    static final int REPEAT_ONE = 0x60;
    static final int REPEAT_TWO = 0x80;
    static final int FORWARDS = 0xA0;
    static final int BACKWARDS = 0xC0;
    static final int PREFIX_FOLLOWS = 0xE0;

    static final int SHORT_COUNTS = 24;
    static final int LONG_COUNT = 31;

    private final MaskEncoder encoder = new MaskEncoder();

    @Override
    public int encode(TupleBody old, TupleBody updated, byte[] target, int targetOffset, int limit) {
        Objects.checkFromIndexSize(targetOffset, DeltaCodec.maxEncodedLength(updated.length()), target.length);
        int prefix = PrefixDelta.prefix(old, updated);
        int suffix = PrefixDelta.suffix(old, updated, prefix);
        int size = encoder.encode(old, updated, prefix, suffix, target, targetOffset) - targetOffset;
        int plainSize = 1 + PrefixDelta.size(updated, prefix, suffix);
        if (size > plainSize && prefix + suffix > 0) {
            target[targetOffset] = (byte) PREFIX_FOLLOWS;
            PrefixDelta.write(updated, prefix, suffix, target, targetOffset + 1);
            size = plainSize;
        }
        return size < Math.min(limit, updated.length()) ? size : REFUSED;
    }

    @Override
    public void decode(TupleBody old, byte[] delta, int deltaOffset, int deltaLength, TupleBody updated) {
        Objects.checkFromIndexSize(deltaOffset, deltaLength, delta.length);
        if (deltaLength > 0 && delta[deltaOffset] == (byte) PREFIX_FOLLOWS) {
            PrefixDelta.read(old, delta, deltaOffset + 1, deltaLength - 1, updated);
        } else {
            MaskDecoder.decode(old, delta, deltaOffset, deltaOffset + deltaLength, updated);
        }
    }
}
