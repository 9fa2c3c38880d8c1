package pagedyno.codec.columnar.small.fields;

import static pagedyno.kernel.bytes.LittleEndian.intAt;
import static pagedyno.kernel.bytes.LittleEndian.longAt;
import static pagedyno.kernel.bytes.LittleEndian.putU16;
import static pagedyno.kernel.bytes.LittleEndian.u16At;

import java.util.Arrays;
import pagedyno.codec.columnar.frame.PageShape;
import pagedyno.codec.columnar.frame.PieceEncoder;
import pagedyno.codec.columnar.small.entropy.Cursor;
import pagedyno.kernel.bytes.Bits;
import pagedyno.kernel.bytes.Copies;
import pagedyno.kernel.page.Pages;
import pagedyno.kernel.page.Tuples;

/** Writes heap pages in {@link HeapFormat}, and hands all else to another encoder. */
public final class HeapEncoder implements PieceEncoder {
    /** Fields are read a word or a name at a time, and a damaged {@code t_hoff} leads up to 255 bytes on. */
    private static final int SLACK = 320;

    /** The page has its hole here, so that a line pointer's offset finds its tuple. */
    private final byte[] page = new byte[Pages.SIZE + SLACK];

    private final PieceEncoder others;
    private final BitStream bits = new BitStream(16 * Pages.SIZE);
    private final ColumnWriter columns = new ColumnWriter(bits);
    private final TextCoder text = new TextCoder(bits);
    private final Cursor tail = new Cursor();
    private final byte[] tailBytes = new byte[TextCoder.ROOM];
    private final FieldWriter fields = new FieldWriter(page, bits, columns, tail);
    private final TupleColumns table = new TupleColumns();
    private final int[] starts = new int[Column.MOST];
    private final int[] ends = new int[Column.MOST];
    private final long[] scratch = new long[Column.MOST];
    private final long[] shapes = new long[HeapFormat.MOST_GROUPS + 1];
    private final int[] sizes = new int[HeapFormat.MOST_GROUPS + 1];

    /** By word of the page: the rank of the tuple that starts there. */
    private final char[] rankAt = new char[PageShape.WORDS];

    private int redirects;
    private int stride;
    private boolean isHeap;

    public HeapEncoder(PieceEncoder others) {
        this.others = others;
    }

    @Override
    public int encode(byte[] source, int from, int length) {
        isHeap = PageShape.hasHeader(source, from, length)
                && PageShape.isHeap(source, from)
                && load(source, from, length)
                && write(length) < length;
        return isHeap ? bits.end() : others.encode(source, from, length);
    }

    @Override
    public void copyTo(byte[] target, int to, int codedLength) {
        if (isHeap) {
            System.arraycopy(bits.bytes, 0, target, to, codedLength);
        } else {
            others.copyTo(target, to, codedLength);
        }
    }

    /** Returns false unless the tuples fill the page from {@code pd_upper} on, without gap or overlap, and are not few and wide. */
    private boolean load(byte[] source, int from, int length) {
        int lower = u16At(source, from + Pages.LOWER_AT);
        int upper = u16At(source, from + Pages.UPPER_AT);
        int before = length - (Pages.SIZE - upper);
        table.pointers = (lower - Pages.HEADER) / 4;
        if ((before != lower && before != upper)
                || lower % 4 != 0
                || upper % Long.BYTES != 0
                || table.pointers >= Column.MOST) {
            return false;
        }
        System.arraycopy(source, from, page, 0, before);
        System.arraycopy(source, from + before, page, upper, Pages.SIZE - upper);
        return readPointers()
                && rankTuples(upper)
                && Long.BYTES * stride * (table.tuples + 1) <= HeapFormat.ROWS_BYTES
                && Tuples.attributes(page, upper) <= 3 * table.tuples + 8;
    }

    /** Returns false where one has an offset or a length that its state has no use for. */
    private boolean readPointers() {
        int longest = 0;
        int stray = 0;
        int found = 0;
        int led = 0;
        for (int item = 0; item < table.pointers; item++) {
            int pointer = Pages.pointer(page, item + 1);
            int isNormal = TupleColumns.is(Pages.state(pointer), Pages.NORMAL);
            int isRedirect = TupleColumns.is(Pages.state(pointer), Pages.REDIRECT);
            table.states[item] = Pages.state(pointer);
            table.targets[led] = Pages.offset(pointer);
            table.byRank[found] = item;
            rankAt[(pointer >>> 3) & (PageShape.WORDS - 1) & -isNormal] = (char) found;
            longest = Math.max(longest, Pages.length(pointer));
            stray |= (Pages.length(pointer) & (isNormal - 1)) | (Pages.offset(pointer) & (isNormal + isRedirect - 1));
            led += isRedirect;
            found += isNormal;
        }
        table.tuples = found;
        redirects = led;
        stride = (longest + 2 * Copies.SLACK) / Long.BYTES;
        return stray == 0 && found > 0;
    }

    private boolean rankTuples(int upper) {
        int at = upper;
        for (int i = table.tuples - 1; i >= 0; i--) {
            int rank = at < Pages.SIZE ? rankAt[at >> 3] : table.tuples;
            int pointer = rank < table.tuples ? Pages.pointer(page, table.byRank[rank] + 1) : 0;
            if (Pages.offset(pointer) != at || Pages.length(pointer) < HeapFormat.FIXED_BYTES) {
                return false;
            }
            table.ranks[i] = rank;
            at += Pages.align(Pages.length(pointer));
        }
        return at == Pages.SIZE;
    }

    private int write(int length) {
        bits.seek(0);
        bits.put(HeapFormat.MARK, Byte.SIZE + Character.SIZE);
        bits.put(table.pointers | stride << HeapFormat.POINTER_BITS, HeapFormat.POINTER_BITS + HeapFormat.STRIDE_BITS);
        for (int at : HeapFormat.HEADER_FIELDS) {
            bits.putNumber(intAt(page, at));
        }
        int hole = length - Pages.lower(page) - (Pages.SIZE - Pages.upper(page));
        bits.putNumber(hole);
        tail.reset(tailBytes, 0);
        tail.put(page, Pages.lower(page), hole);
        columns.write(table.states, table.pointers);
        columns.write(table.targets, redirects);
        columns.write(table.ranks, table.tuples);
        table.order();
        int lastGroup = group(splitHeaders());
        for (long[] column : table.headers) {
            columns.write(column, table.tuples);
        }
        for (int group = 0; group <= lastGroup; group++) {
            writeGroup(group);
        }
        writePadding();
        int tailAt = bits.end();
        text.write(tailBytes, tail.at);
        putU16(bits.bytes, 1, tailAt);
        return bits.end();
    }

    /** Also sorts the tuples into kinds by their nulls, and returns how many kinds there are. */
    private int splitHeaders() {
        int kinds = 0;
        Arrays.fill(sizes, 0);
        for (int i = 0; i < table.tuples; i++) {
            int pointer = Pages.pointer(page, table.items[i] + 1);
            int start = Pages.offset(pointer);
            long third = longAt(page, start + 16);
            starts[i] = start;
            ends[i] = start + Pages.length(pointer);
            table.xmin[i] = intAt(page, start + Tuples.XMIN_AT);
            table.xmax[i] = intAt(page, start + Tuples.XMAX_AT);
            // The block number's low half lies last, and changes most.
            table.cidAndBlock[i] = Long.rotateLeft(longAt(page, start + 8), 16);
            table.ctidItem[i] = (short) (third - (table.items[i] + 1));
            table.status[i] = HeapFormat.STATUS_BITS.compress(third, 0);
            long shape = third & HeapFormat.SHAPE;
            for (int at = HeapFormat.FIXED_BYTES; at < (page[start + Tuples.HOFF_AT] & 0xFF); at += Long.BYTES) {
                shape = shape * Bits.GOLDEN + longAt(page, start + at);
            }
            shapes[kinds] = shape;
            int kind = 0;
            while (shapes[kind] != shape) {
                kind++;
            }
            kinds += kind == kinds && kinds < HeapFormat.MOST_GROUPS ? 1 : 0;
            table.groups[i] = kind;
            sizes[kind]++;
        }
        return kinds;
    }

    /** Gives each kind with enough tuples a group, and returns the last one. */
    private int group(int kinds) {
        int last = 0;
        for (int kind = 0; kind <= kinds; kind++) {
            sizes[kind] =
                    kind < HeapFormat.MOST_GROUPS && sizes[kind] >= Math.clamp(table.tuples / 2, 3, 12) ? ++last : 0;
        }
        for (int i = 0; i < table.tuples; i++) {
            table.groups[i] = sizes[(int) table.groups[i]];
        }
        return last;
    }

    private void writeGroup(int group) {
        int count = 0;
        for (int i = 0; i < table.tuples; i++) {
            fields.at[count] = starts[i] + HeapFormat.FIXED_BYTES;
            fields.ends[count] = ends[i];
            count += 1 - Bits.nonZero(table.groups[i] ^ group);
        }
        for (int i = 0; i < count; i++) {
            scratch[i] = HeapFormat.SHAPE_BITS.compress(longAt(page, fields.at[i] - Long.BYTES), 0);
        }
        if (count > 0) {
            columns.write(scratch, count);
            fields.write(count, group > 0);
        }
    }

    /** Pruning leaves old bytes in the padding after a tuple. */
    private void writePadding() {
        for (int i = 0; i < table.tuples; i++) {
            scratch[i] = Bits.nonZero(longAt(page, ends[i]) & Bits.low(Byte.SIZE * (-ends[i] & 7)));
            if (scratch[i] != 0) {
                tail.put(page, ends[i], -ends[i] & 7);
            }
        }
        columns.write(scratch, table.tuples);
    }
}
