package pagedyno.codec.columnar.small.fields;

import static pagedyno.codec.columnar.small.fields.Column.STEP_BITS;
import static pagedyno.kernel.bytes.Bits.width;
import static pagedyno.kernel.bytes.Bits.zigzag;

import pagedyno.kernel.bytes.BitMoves;
import pagedyno.kernel.bytes.Bits;

/** Writes a {@link Column} by a cascade of steps, each chosen from a sample. */
final class ColumnWriter {
    private static final int SAMPLES = 24;

    /** A column of fewer bits cannot pay for a second step. */
    private static final int LEAST_BITS = 40;

    /** About what the base and the modes of a further step take. */
    private static final int STEP_COST = 16;

    private static final int SLOT_BITS = 11;

    private final BitMoves moves = BitMoves.of(0);
    private final BitStream bits;
    private final long[][] inner = new long[Column.DEEPEST][Column.MOST];
    private final long[][] indexes = new long[Column.DEEPEST][Column.MOST];
    private final char[] slots = new char[1 << SLOT_BITS];
    private final char[] ranks = new char[Column.MOST];

    ColumnWriter(BitStream bits) {
        this.bits = bits;
    }

    void write(long[] values, int count) {
        write(values, count, 0, true);
    }

    private void write(long[] values, int count, int depth, boolean mayRepeat) {
        long varying = 0;
        for (int i = 0; i < count; i++) {
            varying |= values[i] ^ values[0];
        }
        if (varying != 0) {
            choose(values, count, varying, depth, mayRepeat);
        } else if (count > 0) {
            step(Column.CONSTANT, STEP_BITS, values[0]);
        }
    }

    private void step(long fields, int fieldBits, long number) {
        bits.put(fields, fieldBits);
        bits.putNumber(number);
    }

    private void choose(long[] values, int count, long varying, int depth, boolean mayRepeat) {
        long min = values[0];
        long max = min;
        for (int i = 0; i < count; i++) {
            min = Math.min(min, values[i]);
            max = Math.max(max, values[i]);
        }
        int shift = Long.numberOfTrailingZeros(varying);
        int width = width((max - min) >>> shift);
        if (depth == Column.DEEPEST || count * width < LEAST_BITS) {
            pack(values, count, width, min, shift);
            return;
        }
        if (width > 14 && (max - min) % Column.UNITS[3] == 0 && tryScaled(values, count, min, depth)) {
            return;
        }
        long middle = median(values[count >> 2], values[count >> 1], values[(3 * count) >> 2]);
        int samples = Math.min(SAMPLES, count - 1);
        int steps = 0;
        int spreads = 0;
        int usual = 0;
        for (int k = 0, stride = ((count - 1) << 8) / samples; k < samples; k++) {
            int i = (k * stride) >> 8;
            steps += width(zigzag((values[i + 1] - values[i]) >> shift));
            spreads += width(zigzag((values[i] - middle) >> shift));
            usual += 1 - Bits.nonZero(values[i] ^ middle);
        }
        // Each cost is in bits for the samples, above its step, so that the least one names the step.
        int tight = Math.min(width, Long.bitCount(varying));
        int header = STEP_COST * samples / count;
        int order = spreads / samples;
        int best = Math.min(
                bid(samples * width, Column.PACKED), bid(samples * tight + header * (1 + width / 8), Column.MASKED));
        if (2 * width - order + 3 < BitStream.MOST_IN_A_CALL) {
            best = Math.min(best, bid(spreads + 2 * samples, Column.GOLOMB));
        }
        best = Math.min(best, bid(steps + 2 * samples + header, Column.DELTA));
        int cost = (best >> STEP_BITS) * count / samples;
        if (8 * usual >= 5 * samples && trySparse(values, count, middle, depth, cost, tight)) {
            return;
        }
        if (mayRepeat && width > 3 && tryDictionary(values, count, depth, cost, Math.min(tight, cost / count + 2))) {
            return;
        }
        int step = best & 7;
        if (step == Column.DELTA) {
            writeDeltas(values, count, depth, mayRepeat);
        } else if (step == Column.MASKED || (step == Column.GOLOMB && tight + 4 < width)) {
            writeMasked(values, count, varying, depth);
        } else if (step == Column.GOLOMB) {
            writeGolomb(values, count, order, middle, shift);
        } else {
            pack(values, count, width, min, shift);
        }
    }

    private static int bid(int cost, int step) {
        return cost << STEP_BITS | step;
    }

    private static long median(long a, long b, long c) {
        return Math.max(Math.min(a, b), Math.min(Math.max(a, b), c));
    }

    private void pack(long[] values, int count, int width, long base, int shift) {
        step(Column.PACKED | (width - 1) << STEP_BITS, STEP_BITS + Column.ORDER_BITS, base);
        bits.putGolomb(shift, 0);
        if (width <= BitStream.MOST_IN_A_CALL) {
            bits.putAll(values, count, base, shift, width);
            return;
        }
        for (int i = 0; i < count; i++) {
            bits.putWide((values[i] - base) >>> shift, width);
        }
    }

    private void writeGolomb(long[] values, int count, int order, long base, int shift) {
        step(Column.GOLOMB | order << STEP_BITS, STEP_BITS + Column.ORDER_BITS, base);
        bits.putGolomb(shift, 0);
        for (int i = 0; i < count; i++) {
            bits.putGolomb(zigzag((values[i] - base) >> shift), order);
        }
    }

    private void writeDeltas(long[] values, int count, int depth, boolean mayRepeat) {
        long[] differences = inner[depth];
        for (int i = 1; i < count; i++) {
            differences[i - 1] = values[i] - values[i - 1];
        }
        step(Column.DELTA, STEP_BITS, values[0]);
        write(differences, count - 1, depth + 1, mayRepeat);
    }

    private void writeMasked(long[] values, int count, long varying, int depth) {
        long[] gathered = inner[depth];
        moves.plan(0, varying);
        for (int i = 0; i < count; i++) {
            gathered[i] = moves.compress(values[i], 0);
        }
        step(Column.MASKED, STEP_BITS, varying);
        bits.putNumber(Long.compress(values[0], ~varying));
        write(gathered, count, depth + 1, false);
    }

    /** Times are often whole days, hours, minutes or seconds apart. */
    private boolean tryScaled(long[] values, int count, long min, int depth) {
        long[] multiples = inner[depth];
        for (int unit = 0; unit < Column.UNITS.length; unit++) {
            int whole = 0;
            for (; whole < count && (values[whole] - min) % Column.UNITS[unit] == 0; whole++) {
                multiples[whole] = (values[whole] - min) / Column.UNITS[unit];
            }
            if (whole == count) {
                step(Column.SCALED | unit << STEP_BITS, STEP_BITS + 2, min);
                write(multiples, count, depth + 1, true);
                return true;
            }
        }
        return false;
    }

    /** Under a delta step, this codes runs. The limit is the cost to beat, and {@code each} that of an exception. */
    private boolean trySparse(long[] values, int count, long usual, int depth, int limit, int each) {
        long[] exceptions = inner[depth];
        long[] gaps = indexes[depth];
        int found = 0;
        for (int i = 0; i < count; i++) {
            exceptions[found] = values[i];
            gaps[found] = i;
            found += Bits.nonZero(values[i] ^ usual);
        }
        if (found * (width(count / found) + 2 + each - 1) + 2 * STEP_COST >= limit) {
            return false;
        }
        for (int i = found - 1; i > 0; i--) {
            gaps[i] -= gaps[i - 1] + 1;
        }
        step(Column.SPARSE | found << STEP_BITS, STEP_BITS + width(count), usual);
        write(gaps, found, depth + 1, false);
        write(exceptions, found, depth + 1, true);
        return true;
    }

    private static int slot(long value) {
        return (int) ((value * Bits.GOLDEN) >>> (Long.SIZE - SLOT_BITS));
    }

    /** Going backwards leaves each slot at the first place of its value. A collision only enters a value twice. */
    private boolean tryDictionary(long[] values, int count, int depth, int limit, int each) {
        for (int i = count - 1; i >= 0; i--) {
            slots[slot(values[i])] = (char) i;
        }
        int distinct = 0;
        for (int i = 0; i < count; i++) {
            distinct += 1 - Bits.isLess(slots[slot(values[i])], i);
        }
        if (count * width(distinct) + distinct * each + 3 * STEP_COST / 2 >= limit) {
            return false;
        }
        long[] entries = inner[depth];
        long[] codes = indexes[depth];
        distinct = 0;
        for (int i = 0; i < count; i++) {
            int first = slots[slot(values[i])];
            int isNew = Bits.nonZero(values[first] ^ values[i]) | (1 - Bits.isLess(first, i));
            entries[distinct] = values[i];
            codes[i] = ranks[first] & (isNew - 1);
            distinct += isNew;
            ranks[i] = (char) distinct;
        }
        bits.put(Column.DICTIONARY | distinct << STEP_BITS, STEP_BITS + width(count));
        write(entries, distinct, depth + 1, false);
        write(codes, count, depth + 1, false);
        return true;
    }
}
