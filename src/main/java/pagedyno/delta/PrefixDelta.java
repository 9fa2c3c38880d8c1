package pagedyno.delta;

import static pagedyno.kernel.bytes.LittleEndian.putU16;
import static pagedyno.kernel.bytes.LittleEndian.u16At;

import java.util.Arrays;
import java.util.Objects;
import pagedyno.codec.CorruptInputException;
import pagedyno.kernel.bytes.Matches;

/**
 * PostgreSQL's rule since 9.4: leave out the column bytes that both versions start and end with, 3 or more of each.
 *
 * <pre>
 * | u16 prefix, if any | u16 suffix, if any | the new prelude | the columns between prefix and suffix |
 * </pre>
 *
 * The server marks which lengths are there in the record's flags. Here the first word's spare bits do, which keeps the
 * size: 0x8000 says that it is the suffix, and 0x4000 that a suffix follows.
 */
public final class PrefixDelta implements DeltaCodec {
    private static final int MIN_RUN = 3;
    private static final int IS_SUFFIX = 0x8000;
    private static final int SUFFIX_FOLLOWS = 0x4000;

    @Override
    public int encode(TupleBody old, TupleBody updated, byte[] target, int targetOffset, int limit) {
        Objects.checkFromIndexSize(targetOffset, DeltaCodec.maxEncodedLength(updated.length()), target.length);
        int prefix = prefix(old, updated);
        int suffix = suffix(old, updated, prefix);
        int size = size(updated, prefix, suffix);
        if (size >= Math.min(limit, updated.length())) {
            return REFUSED;
        }
        write(updated, prefix, suffix, target, targetOffset);
        return size;
    }

    static int prefix(TupleBody old, TupleBody updated) {
        int shorter = shorterColumns(old, updated);
        int a = old.offset() + old.prelude();
        int b = updated.offset() + updated.prelude();
        int mismatch = Arrays.mismatch(old.bytes(), a, a + shorter, updated.bytes(), b, b + shorter);
        int prefix = mismatch < 0 ? shorter : mismatch;
        return prefix < MIN_RUN ? 0 : prefix;
    }

    static int suffix(TupleBody old, TupleBody updated, int prefix) {
        int suffix = Matches.commonSuffix(
                old.bytes(),
                old.offset() + old.length(),
                updated.bytes(),
                updated.offset() + updated.length(),
                shorterColumns(old, updated) - prefix);
        return suffix < MIN_RUN ? 0 : suffix;
    }

    static int size(TupleBody updated, int prefix, int suffix) {
        return updated.length() - prefix - suffix + (prefix > 0 ? 2 : 0) + (suffix > 0 ? 2 : 0);
    }

    /** One of the two lengths is above 0. */
    static void write(TupleBody updated, int prefix, int suffix, byte[] target, int to) {
        boolean both = prefix > 0 && suffix > 0;
        putU16(target, to, prefix == 0 ? IS_SUFFIX | suffix : both ? SUFFIX_FOLLOWS | prefix : prefix);
        putU16(target, to + 2, suffix);
        int out = to + (both ? 4 : 2);
        int skipped = updated.prelude() + prefix;
        System.arraycopy(updated.bytes(), updated.offset(), target, out, updated.prelude());
        System.arraycopy(
                updated.bytes(),
                updated.offset() + skipped,
                target,
                out + updated.prelude(),
                updated.length() - skipped - suffix);
    }

    @Override
    public void decode(TupleBody old, byte[] delta, int deltaOffset, int deltaLength, TupleBody updated) {
        read(old, delta, Objects.checkFromIndexSize(deltaOffset, deltaLength, delta.length), deltaLength, updated);
    }

    static void read(TupleBody old, byte[] delta, int from, int length, TupleBody updated) {
        int first = length < 2 ? 0 : u16At(delta, from);
        boolean both = (first & SUFFIX_FOLLOWS) != 0;
        int header = both ? 4 : 2;
        if (length < header + updated.prelude()) {
            throw new CorruptInputException("prefix delta is cut short", length);
        }
        int prefix = first < IS_SUFFIX ? first & ~SUFFIX_FOLLOWS : 0;
        int suffix = first >= IS_SUFFIX ? first - IS_SUFFIX : both ? u16At(delta, from + 2) : 0;
        int middle = length - header - updated.prelude();
        if (prefix + suffix > old.length() - old.prelude()
                || prefix + middle + suffix != updated.length() - updated.prelude()) {
            throw new CorruptInputException("prefix and suffix do not fit the tuples", 0);
        }
        int out = updated.offset() + updated.prelude();
        System.arraycopy(delta, from + header, updated.bytes(), updated.offset(), updated.prelude());
        System.arraycopy(old.bytes(), old.offset() + old.prelude(), updated.bytes(), out, prefix);
        System.arraycopy(delta, from + length - middle, updated.bytes(), out + prefix, middle);
        System.arraycopy(
                old.bytes(), old.offset() + old.length() - suffix, updated.bytes(), out + prefix + middle, suffix);
    }

    private static int shorterColumns(TupleBody old, TupleBody updated) {
        return Math.min(old.length() - old.prelude(), updated.length() - updated.prelude());
    }
}
