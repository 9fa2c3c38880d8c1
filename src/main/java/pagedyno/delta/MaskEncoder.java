package pagedyno.delta;

import static pagedyno.kernel.bytes.LittleEndian.longAt;
import static pagedyno.kernel.bytes.LittleEndian.putInt;
import static pagedyno.kernel.bytes.LittleEndian.putLong;
import static pagedyno.kernel.bytes.LittleEndian.putU16;

import java.util.Arrays;
import pagedyno.kernel.bytes.ByteMoves;
import pagedyno.kernel.bytes.Copies;
import pagedyno.kernel.bytes.Lanes;
import pagedyno.kernel.bytes.Matches;

/** Writes the steps of a {@link MaskDelta} for what lies between the common prefix and suffix. */
final class MaskEncoder {
    /** A word with this many changed bytes is cheaper as a literal. */
    private static final int MOSTLY_NEW = 7;

    /** The old body's index less the new one's, under the cursor. */
    private int shift;

    private int out;

    /** Returns where the delta ends. */
    int encode(TupleBody old, TupleBody updated, int prefix, int suffix, byte[] target, int to) {
        out = to;
        shift = old.prelude() - updated.prelude();
        int tailShift = old.length() - updated.length();
        int from = updated.prelude() + prefix;
        int end = updated.length() - suffix;
        int kept = from;
        if (!samePrelude(old, updated)) {
            changes(old, updated, 0, updated.prelude(), shift, target);
            kept = prefix;
        }
        if (from == end && shift == tailShift) {
            return out;
        }
        if (kept > 0) {
            step(MaskDelta.KEEP, kept, target);
        }
        changes(old, updated, from, end, tailShift, target);
        moveTo(tailShift, target);
        return out;
    }

    private static boolean samePrelude(TupleBody old, TupleBody updated) {
        int length = old.prelude();
        if (length == 1 && updated.prelude() == 1) {
            return old.bytes()[old.offset()] == updated.bytes()[updated.offset()];
        }
        return Arrays.equals(
                old.bytes(),
                old.offset(),
                old.offset() + length,
                updated.bytes(),
                updated.offset(),
                updated.offset() + updated.prelude());
    }

    /** Encodes a range of the new body. Once the old body's end lines up better than its start, the cursor moves there. */
    private void changes(TupleBody old, TupleBody updated, int from, int end, int tailShift, byte[] target) {
        byte[] bytes = updated.bytes();
        int base = updated.offset();
        int anchor = from;
        int maskedStep = -1;
        int at = from;
        while (at <= end - Long.BYTES) {
            long word = longAt(bytes, base + at);
            long difference = difference(old, at + shift, word);
            long changed = Lanes.nonZero(difference);
            boolean repeats = (word ^ word >>> 16) << 16 == 0;
            boolean realigns = shift != tailShift && difference(old, at + tailShift, word) == 0;
            if (Long.bitCount(changed) >= MOSTLY_NEW && !repeats && !realigns) {
                at += Long.BYTES;
                continue;
            }
            if (at > anchor) {
                literal(bytes, base + anchor, at - anchor, target);
                maskedStep = -1;
            }
            if (difference == 0) {
                int start = old.offset() + at + shift;
                int most = Math.min(end - at, old.length() - at - shift);
                int mismatch = Arrays.mismatch(old.bytes(), start, start + most, bytes, base + at, base + at + most);
                at += step(MaskDelta.KEEP, mismatch < 0 ? most : mismatch, target);
                maskedStep = -1;
            } else if (realigns) {
                moveTo(tailShift, target);
                maskedStep = -1;
            } else if (repeats) {
                at = repeat(bytes, base + at, base + end, word, target) - base;
                maskedStep = -1;
            } else {
                if (maskedStep < 0 || target[maskedStep] == MaskDelta.MASKED + MaskDelta.SHORT_COUNTS - 1) {
                    maskedStep = out++;
                    target[maskedStep] = MaskDelta.MASKED - 1;
                }
                target[maskedStep]++;
                int mask = ByteMoves.tops(changed);
                target[out] = (byte) mask;
                putLong(target, out + 1, ByteMoves.pack(word, mask));
                out += 1 + Long.bitCount(changed);
                at += Long.BYTES;
            }
            anchor = at;
        }
        if (end > anchor) {
            literal(bytes, base + anchor, end - anchor, target);
        }
    }

    /** A word that does not lie within the old body differs everywhere. */
    private static long difference(TupleBody old, int at, long word) {
        return at >= 0 && at <= old.length() - Long.BYTES ? longAt(old.bytes(), old.offset() + at) ^ word : -1;
    }

    /** Encodes the run that starts with this word, and returns where it ends. */
    private int repeat(byte[] bytes, int start, int end, long word, byte[] target) {
        int period = (byte) word == (byte) (word >>> 8) ? 1 : 2;
        int at = start + Long.BYTES;
        while (at <= end - Long.BYTES && longAt(bytes, at) == word) {
            at += Long.BYTES;
        }
        int last = Math.min(at, end - Long.BYTES);
        at = last + Matches.equalLowBytes(longAt(bytes, last) ^ Long.rotateRight(word, (last - start) * Byte.SIZE));
        step(MaskDelta.LITERAL, period, target);
        putU16(target, out, (int) word);
        out += period;
        step(period == 1 ? MaskDelta.REPEAT_ONE : MaskDelta.REPEAT_TWO, at - start - period, target);
        return at;
    }

    private void literal(byte[] bytes, int from, int length, byte[] target) {
        step(MaskDelta.LITERAL, length, target);
        if (length <= Long.BYTES && from <= bytes.length - Long.BYTES) {
            Copies.eight(bytes, from, target, out);
        } else {
            System.arraycopy(bytes, from, target, out, length);
        }
        out += length;
    }

    private void moveTo(int newShift, byte[] target) {
        if (newShift != shift) {
            step(newShift > shift ? MaskDelta.FORWARDS : MaskDelta.BACKWARDS, Math.abs(newShift - shift), target);
            shift = newShift;
        }
    }

    /** Returns the count. */
    private int step(int kind, int count, byte[] target) {
        if (count <= MaskDelta.SHORT_COUNTS) {
            target[out++] = (byte) (kind | count - 1);
        } else if (count < (MaskDelta.LONG_COUNT - MaskDelta.SHORT_COUNTS) << 8) {
            putU16(target, out, kind | MaskDelta.SHORT_COUNTS + (count >> 8) | count << 8);
            out += 2;
        } else {
            putInt(target, out, kind | MaskDelta.LONG_COUNT | count << 8);
            out += 3;
        }
        return count;
    }
}
