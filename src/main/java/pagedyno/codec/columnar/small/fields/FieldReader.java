package pagedyno.codec.columnar.small.fields;

import static pagedyno.kernel.bytes.LittleEndian.putInt;
import static pagedyno.kernel.bytes.LittleEndian.putLong;

import java.util.Arrays;
import pagedyno.codec.columnar.small.entropy.Cursor;
import pagedyno.kernel.bytes.Copies;

/** Follows the steps of a {@link FieldWriter}. Each may write beyond its field: the rows have room, and the next step writes over it. */
final class FieldReader {
    /** By tuple: where its next field goes, less the fixed fields in {@link #ahead}. */
    final int[] at = new int[Column.MOST];

    private final byte[] rows;
    private final BitStream bits;
    private final ColumnReader columns;
    private final Cursor tail;
    private final long[][] recent = new long[Field.RECENT][Column.MOST];
    private final long[] lengths = new long[Column.MOST];
    private int remembered;
    private int count;
    private int ahead;

    FieldReader(byte[] rows, BitStream bits, ColumnReader columns, Cursor tail) {
        this.rows = rows;
        this.bits = bits;
        this.columns = columns;
        this.tail = tail;
    }

    /** Leaves each tuple's end in {@link #at}. No step starts beyond {@code limit}, in bytes. */
    void read(int tuples, int limit) {
        count = tuples;
        remembered = 0;
        ahead = 0;
        for (int step = (int) bits.get(Field.STEP_BITS); step != Field.REST; step = (int) bits.get(Field.STEP_BITS)) {
            bits.require(bits.end() <= limit);
            switch (step) {
                case Field.PAD -> pad((1 << bits.get(2)) - 1);
                case Field.TINY -> readTiny();
                case Field.TEXT -> readTexts();
                default -> readFixed(1 << step);
            }
        }
        columns.read(lengths, count);
        for (int i = 0; i < count; i++) {
            at[i] = lengths[i] == 0 ? at[i] + ahead : take(at[i] + ahead, (int) lengths[i] & Field.LENGTH);
        }
    }

    private void pad(int mask) {
        for (int i = 0; i < count; i++) {
            putLong(rows, at[i] + ahead, 0);
            at[i] = (at[i] + ahead + mask) & ~mask;
        }
        ahead = 0;
    }

    private int take(int to, int length) {
        Copies.literalsWithSlack(tail.bytes, tail.at, rows, to, length);
        tail.at += length;
        return to + length;
    }

    private void readFixed(int size) {
        int remembers = size >= 4 ? (int) bits.get(1) : 0;
        int back = (int) bits.get(3 * remembers);
        long[] words = recent[remembered % Field.RECENT];
        columns.read(words, count);
        if (back > 0) {
            bits.require(back <= remembered);
            long[] earlier = recent[(remembered - back) % Field.RECENT];
            for (int i = 0; i < count; i++) {
                words[i] += earlier[i];
            }
        }
        for (int i = 0, offset = ahead; i < count; i++) {
            putLong(rows, at[i] + offset, words[i]);
        }
        ahead += size;
        remembered += remembers;
    }

    private void readTiny() {
        columns.read(lengths, count);
        for (int i = 0; i < count; i++) {
            putLong(rows, at[i] + ahead, lengths[i]);
            at[i] += Math.min(Long.BYTES, ((int) lengths[i] & 0xFF) >> 1);
        }
    }

    private void readTexts() {
        columns.read(lengths, count);
        for (int i = 0; i < count; i++) {
            int text = (char) lengths[i];
            int start = at[i] + ahead;
            if (text < Field.SHORT_LIMIT) {
                rows[start] = (byte) (2 * text + 3);
                at[i] = take(start + 1, text);
            } else {
                at[i] = readRareText(start, text & ~Field.LENGTH, text & Field.LENGTH);
            }
        }
        ahead = 0;
    }

    private int readRareText(int start, int kind, int length) {
        if (kind == Field.EXTERNAL) {
            rows[start] = 1;
            return take(start + 1, length);
        }
        if (kind == Field.NAME) {
            bits.require(length < Field.NAME_BYTES);
            Arrays.fill(rows, take(start, length), start + Field.NAME_BYTES, (byte) 0);
            return start + Field.NAME_BYTES;
        }
        int header = (start + 3) & ~3;
        putInt(rows, start, 0);
        putInt(rows, header, (length + 4) << 2 | (kind == Field.COMPRESSED ? 2 : 0));
        return take(header + 4, length);
    }
}
