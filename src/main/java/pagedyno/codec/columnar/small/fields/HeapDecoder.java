package pagedyno.codec.columnar.small.fields;

import static pagedyno.kernel.bytes.LittleEndian.longAt;
import static pagedyno.kernel.bytes.LittleEndian.putInt;
import static pagedyno.kernel.bytes.LittleEndian.putLong;
import static pagedyno.kernel.bytes.LittleEndian.u16At;

import java.util.Objects;
import pagedyno.codec.columnar.frame.PieceDecoder;
import pagedyno.codec.columnar.small.entropy.Cursor;
import pagedyno.kernel.bytes.Bits;
import pagedyno.kernel.bytes.Copies;
import pagedyno.kernel.page.Pages;

/** Reads heap pages in {@link HeapFormat}, and hands all else to another decoder. */
public final class HeapDecoder implements PieceDecoder {
    private final PieceDecoder others;
    private final byte[] rows = new byte[HeapFormat.ROWS_BYTES];
    private final BitStream bits = new BitStream(Pages.SIZE + 64);
    private final ColumnReader columns = new ColumnReader(bits);
    private final TextCoder text = new TextCoder(bits);
    private final Cursor tail = new Cursor();
    private final byte[] tailBytes = new byte[TextCoder.ROOM];
    private final FieldReader fields = new FieldReader(rows, bits, columns, tail);
    private final TupleColumns table = new TupleColumns();
    private final int[] members = new int[Column.MOST];
    private final int[] ends = new int[Column.MOST];
    private final long[] scratch = new long[Column.MOST];
    private int rowBytes;

    public HeapDecoder(PieceDecoder others) {
        this.others = others;
    }

    @Override
    public void decode(byte[] source, int from, int codedLength, byte[] target, int to, int length) {
        if (source[from] != (byte) HeapFormat.MARK) {
            others.decode(source, from, codedLength, target, to, length);
            return;
        }
        System.arraycopy(source, from, bits.bytes, 0, codedLength);
        // A peek looks beyond the last bit, and must not see an earlier piece there.
        putLong(bits.bytes, codedLength, 0);
        int tailAt = u16At(bits.bytes, 1);
        bits.seek(tailAt);
        tail.reset(tailBytes, text.read(tailBytes, codedLength));
        bits.seek(3);
        table.pointers = (int) bits.get(HeapFormat.POINTER_BITS);
        rowBytes = Long.BYTES * (int) bits.get(HeapFormat.STRIDE_BITS);
        int upper = readHeader(target, to, length);
        readPointers(target, to);
        table.order();
        for (long[] column : table.headers) {
            columns.read(column, table.tuples);
        }
        joinHeaders();
        for (int group = 0, done = 0; done < table.tuples; group++) {
            bits.require(group <= HeapFormat.MOST_GROUPS);
            done += readGroup(group, tailAt);
        }
        readPadding();
        bits.require(bits.end() == tailAt && tail.at == tail.limit);
        place(target, to, length, upper);
    }

    /** Returns {@code pd_upper}. */
    private int readHeader(byte[] target, int to, int length) {
        int lower = Pages.HEADER + 4 * table.pointers;
        bits.require(table.pointers < Column.MOST && lower < length);
        for (int at : HeapFormat.HEADER_FIELDS) {
            putInt(target, to + at, (int) bits.getNumber());
        }
        int hole = (char) bits.getNumber();
        bits.require(lower + hole < length);
        tail.get(target, to + lower, hole);
        int upper = Pages.SIZE - (length - lower - hole);
        putInt(target, to + Pages.LOWER_AT, lower | upper << 16);
        putInt(target, to + Pages.SPECIAL_AT, Pages.SIZE | Pages.SIZE_AND_VERSION << 16);
        return upper;
    }

    private void readPointers(byte[] target, int to) {
        columns.read(table.states, table.pointers);
        int found = 0;
        int led = 0;
        for (int item = 0; item < table.pointers; item++) {
            int state = (int) table.states[item] & 3;
            table.states[item] = state;
            putInt(target, to + Pages.HEADER + 4 * item, Pages.pointerOf(0, state, 0));
            table.byRank[found] = item;
            members[led] = item;
            found += TupleColumns.is(state, Pages.NORMAL);
            led += TupleColumns.is(state, Pages.REDIRECT);
        }
        columns.read(table.targets, led);
        for (int i = 0; i < led; i++) {
            putInt(
                    target,
                    to + Pages.HEADER + 4 * members[i],
                    Pages.pointerOf((int) table.targets[i], Pages.REDIRECT, 0));
        }
        table.tuples = found;
        columns.read(table.ranks, found);
    }

    private void joinHeaders() {
        for (int i = 0, start = 0; i < table.tuples; i++, start += rowBytes) {
            putLong(rows, start, Integer.toUnsignedLong((int) table.xmin[i]) | table.xmax[i] << 32);
            putLong(rows, start + 8, Long.rotateRight(table.cidAndBlock[i], 16));
            putLong(
                    rows,
                    start + 16,
                    (char) (table.ctidItem[i] + table.items[i] + 1)
                            | HeapFormat.STATUS_BITS.expand(table.status[i], 0));
        }
    }

    /** Returns how many tuples it has. */
    private int readGroup(int group, int limit) {
        int count = 0;
        for (int i = 0; i < table.tuples; i++) {
            members[count] = i;
            count += 1 - Bits.nonZero(table.groups[i] ^ group);
        }
        if (count > 0) {
            columns.read(scratch, count);
            for (int i = 0; i < count; i++) {
                int third = rowBytes * members[i] + 16;
                putLong(rows, third, longAt(rows, third) | HeapFormat.SHAPE_BITS.expand(scratch[i], 0));
                fields.at[i] = third + Long.BYTES;
            }
            fields.read(count, limit);
            for (int i = 0; i < count; i++) {
                ends[members[i]] = fields.at[i];
            }
        }
        return count;
    }

    private void readPadding() {
        columns.read(scratch, table.tuples);
        int at = tail.at;
        int most = 0;
        for (int i = 0; i < table.tuples; i++) {
            int isDirty = (int) scratch[i] & 1;
            putLong(rows, ends[i], longAt(tailBytes, at) & -isDirty);
            at += -ends[i] & 7 & -isDirty;
            most = Math.max(most, ends[i] - rowBytes * i);
        }
        tail.at = at;
        // Or what a step wrote beyond its field, which may be left from an earlier piece, could lie in the next row.
        bits.require(most + Copies.SLACK <= rowBytes);
    }

    private void place(byte[] target, int to, int length, int upper) {
        int at = Pages.SIZE;
        for (int i = 0; i < table.tuples; i++) {
            int item = table.byRank[Objects.checkIndex((int) table.ranks[i], table.tuples)];
            int start = rowBytes * table.tupleOf[item];
            int size = ends[table.tupleOf[item]] - start;
            at -= Pages.align(size);
            bits.require(at >= upper);
            putInt(target, to + Pages.HEADER + 4 * item, Pages.pointerOf(at, Pages.NORMAL, size));
            System.arraycopy(rows, start, target, to + (length - Pages.SIZE + at), Pages.align(size));
        }
        bits.require(at == upper);
    }
}
