package pagedyno.codec.columnar.small.fields;

import java.util.Arrays;
import java.util.Objects;
import pagedyno.kernel.bytes.BitMoves;
import pagedyno.kernel.bytes.Bits;

/** Reads a {@link Column}. */
final class ColumnReader {
    private final BitMoves moves = BitMoves.of(0);
    private final BitStream bits;
    private final long[][] inner = new long[Column.DEEPEST][Column.MOST];
    private final long[][] indexes = new long[Column.DEEPEST][Column.MOST];

    ColumnReader(BitStream bits) {
        this.bits = bits;
    }

    void read(long[] values, int count) {
        read(values, count, 0);
    }

    private void read(long[] values, int count, int depth) {
        if (count == 0) {
            return;
        }
        switch ((int) bits.get(Column.STEP_BITS)) {
            case Column.CONSTANT -> Arrays.fill(values, 0, count, bits.getNumber());
            case Column.PACKED ->
                unpack(values, count, 1 + (int) bits.get(Column.ORDER_BITS), bits.getNumber(), (int) bits.getGolomb(0));
            case Column.GOLOMB ->
                readGolomb(values, count, (int) bits.get(Column.ORDER_BITS), bits.getNumber(), (int) bits.getGolomb(0));
            case Column.DELTA -> readDeltas(values, count, depth, bits.getNumber());
            case Column.DICTIONARY -> readDictionary(values, count, depth, (int) bits.get(Bits.width(count)));
            case Column.MASKED -> readMasked(values, count, depth, bits.getNumber(), bits.getNumber());
            case Column.SCALED -> readScaled(values, count, depth, Column.UNITS[(int) bits.get(2)], bits.getNumber());
            default -> readSparse(values, count, depth, (int) bits.get(Bits.width(count)), bits.getNumber());
        }
    }

    private void unpack(long[] values, int count, int width, long base, int shift) {
        if (width > BitStream.MOST_IN_A_CALL) {
            for (int i = 0; i < count; i++) {
                values[i] = base + (bits.getWide(width) << shift);
            }
            return;
        }
        long mask = Bits.low(width);
        int position = bits.at;
        int done = 0;
        // Four narrow values come from one load.
        for (; width <= BitStream.MOST_IN_A_CALL / 4 && done + 3 < count; done += 4, position += 4 * width) {
            long word = bits.peek(position);
            values[done] = base + ((word & mask) << shift);
            word >>>= width;
            values[done + 1] = base + ((word & mask) << shift);
            word >>>= width;
            values[done + 2] = base + ((word & mask) << shift);
            word >>>= width;
            values[done + 3] = base + ((word & mask) << shift);
        }
        for (int i = done; i < count; i++, position += width) {
            values[i] = base + ((bits.peek(position) & mask) << shift);
        }
        bits.at = position;
    }

    private void readGolomb(long[] values, int count, int order, long base, int shift) {
        int position = bits.at;
        for (int i = 0; i < count; i++) {
            long word = bits.peek(position);
            values[i] = base + (Bits.unzigzag(BitStream.golombValue(word, order)) << shift);
            position += BitStream.golombWidth(word, order);
        }
        bits.at = position;
    }

    private void readDeltas(long[] values, int count, int depth, long first) {
        long[] differences = inner[depth];
        read(differences, count - 1, depth + 1);
        long value = first;
        for (int i = 0; i < count; value += differences[i++]) {
            values[i] = value;
        }
    }

    private void readDictionary(long[] values, int count, int depth, int distinct) {
        long[] entries = inner[depth];
        read(entries, distinct, depth + 1);
        read(values, count, depth + 1);
        int highest = 0;
        for (int i = 0, seen = 0; i < count; i++) {
            int code = (int) values[i] - 1;
            int isNew = Bits.isLess(code, 0);
            int index = (code & (isNew - 1)) | (seen & -isNew);
            values[i] = entries[index];
            highest = Math.max(highest, index);
            seen += isNew;
        }
        bits.require(highest < distinct);
    }

    private void readMasked(long[] values, int count, int depth, long varying, long constants) {
        read(values, count, depthAfter(depth));
        long constant = Long.expand(constants, ~varying);
        moves.plan(0, varying);
        for (int i = 0; i < count; i++) {
            values[i] = constant | moves.expand(values[i], 0);
        }
    }

    private void readScaled(long[] values, int count, int depth, long unit, long base) {
        read(values, count, depthAfter(depth));
        for (int i = 0; i < count; i++) {
            values[i] = base + unit * values[i];
        }
    }

    private int depthAfter(int depth) {
        bits.require(depth < Column.DEEPEST);
        return depth + 1;
    }

    private void readSparse(long[] values, int count, int depth, int found, long usual) {
        long[] gaps = indexes[depth];
        long[] exceptions = inner[depth];
        read(gaps, found, depth + 1);
        read(exceptions, found, depth + 1);
        Arrays.fill(values, 0, count, usual);
        for (int i = 0, place = -1; i < found; i++) {
            place += 1 + (int) gaps[i];
            values[Objects.checkIndex(place, count)] = exceptions[i];
        }
    }
}
