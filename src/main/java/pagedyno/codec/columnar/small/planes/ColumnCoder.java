package pagedyno.codec.columnar.small.planes;

import static pagedyno.kernel.bytes.LittleEndian.intAt;
import static pagedyno.kernel.bytes.LittleEndian.longAt;
import static pagedyno.kernel.bytes.LittleEndian.putInt;
import static pagedyno.kernel.bytes.LittleEndian.putLong;
import static pagedyno.kernel.bytes.LittleEndian.putU16;
import static pagedyno.kernel.bytes.LittleEndian.u16At;

import java.util.Arrays;
import pagedyno.codec.columnar.frame.PageShape;
import pagedyno.codec.columnar.frame.PieceDecoder;
import pagedyno.codec.columnar.frame.PieceEncoder;
import pagedyno.codec.columnar.small.entropy.Cursor;
import pagedyno.kernel.bytes.Bits;
import pagedyno.kernel.bytes.Lanes;
import pagedyno.kernel.page.Pages;

/**
 * A piece of {@code page-small}. Column c is word c of every item that is long enough, in line-pointer order.
 *
 * <pre>
 * | u16 head | u16 where the tail starts | u8 filter | page header | line pointers | columns ... | u8 END | tail |
 * | u16 0    | tail |                                                              the whole piece is the tail
 *
 * column   | u8 SKIPPED |    or    | u8 0-2: XOR with the column that many before, if not 0 | {@link PlaneCoder planes} |
 * </pre>
 *
 * The line pointers are a column too, of offset less {@link PageShape#expectedOffset}, length and state. The {@link
 * TailCoder tail} holds what the planes hand over, and then the words of the area that no column took. With filter 1,
 * each byte of those words is less the one 6 before it, which suits the lists of heap addresses in a btree.
 */
public final class ColumnCoder implements PieceEncoder, PieceDecoder {
    /** Even a corrupt piece cannot lead the decoder beyond this. */
    private static final int ROOM = 4 * Pages.SIZE;

    private static final int MAX_REFERENCE = 2;
    private static final int SKIPPED = 3;
    private static final int END = 4;
    private static final int ADDRESS = 6;

    /** In the second word of an index tuple: {@code BT_IS_POSTING} in the item number, {@code INDEX_ALT_TID_MASK} in t_info. */
    private static final int POSTING_LIST = 0x2000_2000;

    private static final int LIST_LENGTH = 0xFFF;

    /** With fewer items, the headers of the planes outweigh what they save. */
    private static final int LEAST_ITEMS = 8;

    /** A header and the start of a key, which line up whatever follows them. */
    private static final int KEY_WORDS = 2;

    /** A later column may do better under LZ where so many bytes of a word are printable, or remain of it. */
    private static final int TEXT_BYTES = 3;

    private static final int COSTLY_BYTES = 3;

    /** With so many planes that hardly shrink, a column does better under LZ. */
    private static final int MISFITS_FOR_TAIL = 3;

    private final PlaneCoder planes = new PlaneCoder();
    private final TailCoder tailCoder = new TailCoder();
    private final Items items = new Items();
    private final Cursor main = new Cursor();
    private final Cursor tail = new Cursor();
    private final byte[] tailBytes = new byte[ROOM];
    private final byte[] packed = new byte[ROOM];
    private final long[] seenWords = new long[256];

    /** The first column since the last skipped one. The decoder has no earlier one whole, until the tail is spread. */
    private int firstReferable;

    @Override
    public int encode(byte[] source, int from, int length) {
        int head = PageShape.head(source, from, length);
        main.reset(packed, 0);
        tail.reset(tailBytes, 0);
        boolean hasItems = head >= Pages.HEADER + 4 * LEAST_ITEMS;
        if (hasItems) {
            items.load(source, from, head, length);
        }
        if (!hasItems || !items.areReal()) {
            main.putTwo(0);
            tail.put(source, from, length);
        } else {
            encodePage(source, from, head, length);
        }
        if (main.at >= length || tail.at > TailCoder.MAX_LENGTH) {
            return length;
        }
        tailCoder.encode(tailBytes, tail.at, main);
        return main.at;
    }

    @Override
    public void copyTo(byte[] target, int to, int codedLength) {
        System.arraycopy(packed, 0, target, to, codedLength);
    }

    private void encodePage(byte[] source, int from, int head, int length) {
        boolean filters = hasPostingLists(source, from, length);
        main.putTwo(head);
        main.putTwo(0);
        main.put(filters ? 1 : 0);
        main.put(source, from, Pages.HEADER);
        encodePointers(source, from, head);
        firstReferable = 0;
        int least = Math.max(LEAST_ITEMS, items.count / 2);
        for (int column = 0, end = filters ? KEY_WORDS : PageShape.WORDS;
                column < end && items.reach(column) >= least;
                column++) {
            if (column >= KEY_WORDS && !items.areUniform() && isText(source, column)) {
                break;
            }
            if (!encodeColumn(source, column)) {
                if (!items.areUniform()) {
                    break;
                }
                main.put(SKIPPED);
                firstReferable = column + 1;
            }
        }
        main.put(END);
        putU16(main.bytes, 2, main.at);
        int rest = tail.at;
        items.gatherRest(source, tail);
        for (int at = tail.at - 1; filters && at >= rest + ADDRESS; at--) {
            tailBytes[at] = (byte) (tailBytes[at] - tailBytes[at - ADDRESS]);
        }
    }

    private boolean hasPostingLists(byte[] source, int from, int length) {
        int listed = 0;
        for (int i = 0; u16At(source, from + Pages.SPECIAL_AT) == Pages.SIZE - 16 && i < items.count; i++) {
            int info = intAt(source, items.starts[i] + 4);
            listed += (info & POSTING_LIST) == POSTING_LIST ? ADDRESS * (info & LIST_LENGTH) : 0;
        }
        return 2 * listed > length;
    }

    private void encodePointers(byte[] source, int from, int head) {
        int count = (head - Pages.HEADER) / 4;
        for (int i = 0, previous = 0; i < count; i++) {
            int pointer = intAt(source, from + Pages.HEADER + 4 * i);
            int length = Pages.length(pointer);
            // A pointer without an item says nothing about the next offset.
            int offset = length == 0 ? pointer : pointer - PageShape.expectedOffset(previous, length);
            planes.column[i] = (offset & 0x7FFF) | (long) length << 16 | (long) Pages.state(pointer) << 32;
            previous = length == 0 ? previous : pointer;
        }
        var _ = planes.encode(count, main, tail);
    }

    /** Returns false, and writes nothing, where the column is better left to the tail. */
    private boolean encodeColumn(byte[] source, int column) {
        int reference = reference(source, column);
        gather(source, column, reference);
        int mainAt = main.at;
        int tailAt = tail.at;
        main.put(reference);
        int misfits = planes.encode(items.count, main, tail);
        boolean costly = column >= KEY_WORDS && main.at - mainAt + tail.at - tailAt > COSTLY_BYTES * items.count;
        if ((misfits >= MISFITS_FOR_TAIL || costly) && (!items.areUniform() || repeats(source, column))) {
            main.at = mainAt;
            tail.at = tailAt;
            return false;
        }
        items.take(column);
        return true;
    }

    /** Goes by the words of a few items. */
    private boolean isText(byte[] source, int column) {
        int printable = 0;
        for (int i = 0; i < LEAST_ITEMS; i++) {
            printable +=
                    Lanes.printable(longAt(source, items.starts[i * items.count / LEAST_ITEMS] + Long.BYTES * column));
        }
        return printable > TEXT_BYTES * LEAST_ITEMS;
    }

    /** Finds a column just before that this one mostly repeats, as the corners of a point's box do. */
    private int reference(byte[] source, int column) {
        int a = items.starts[items.count / 3] + Long.BYTES * column;
        int b = items.starts[2 * items.count / 3] + Long.BYTES * column;
        for (int back = 1; back <= furthestReference(column) && longAt(source, a) != longAt(source, b); back++) {
            if (longAt(source, a) == longAt(source, a - Long.BYTES * back)
                    && longAt(source, b) == longAt(source, b - Long.BYTES * back)) {
                return back;
            }
        }
        return 0;
    }

    private int furthestReference(int column) {
        return Math.min(column - firstReferable, MAX_REFERENCE);
    }

    private void gather(byte[] source, int column, int reference) {
        long used = reference == 0 ? 0 : -1;
        for (int i = 0; i < items.count; i++) {
            int at = items.starts[i] + Long.BYTES * column;
            planes.column[i] = longAt(source, at) ^ (longAt(source, at - Long.BYTES * reference) & used);
        }
    }

    /** Whether whole words come again, which planes cannot see. */
    private boolean repeats(byte[] source, int column) {
        Arrays.fill(seenWords, 0);
        int repeated = 0;
        for (int i = 0; i < items.count; i++) {
            long word = longAt(source, items.starts[i] + Long.BYTES * column);
            int slot = (int) ((word * Bits.GOLDEN) >>> 56);
            repeated += seenWords[slot] == word ? 1 : 0;
            seenWords[slot] = word;
        }
        return 4 * repeated >= items.count;
    }

    @Override
    public void decode(byte[] source, int from, int packedLength, byte[] target, int to, int length) {
        System.arraycopy(source, from, packed, 0, packedLength);
        main.reset(packed, packedLength);
        int head = main.getTwo();
        int tailAt = head == 0 ? main.at : main.getTwo();
        main.require(
                tailAt < packedLength && (head == 0 || (head > Pages.HEADER && PageShape.isPossible(head, length))));
        int planesAt = main.at;
        main.at = tailAt;
        tail.reset(tailBytes, tailCoder.decode(main, tailBytes));
        main.require(main.at == packedLength);
        if (head == 0) {
            tail.get(target, to, length);
        } else {
            main.reset(packed, tailAt);
            main.at = planesAt;
            decodePage(target, to, head, length);
        }
        main.require(main.at == main.limit && tail.at == tail.limit);
    }

    private void decodePage(byte[] target, int to, int head, int length) {
        boolean filters = main.get() != 0;
        main.get(target, to, Pages.HEADER);
        decodePointers(target, to, head);
        items.load(target, to, head, length);
        firstReferable = 0;
        for (int column = 0, mode; (mode = main.get()) != END; column++) {
            main.require(items.reach(column) > 0 && (mode == SKIPPED || mode <= furthestReference(column)));
            if (mode == SKIPPED) {
                firstReferable = column + 1;
            } else {
                planes.decode(items.count, main, tail);
                scatter(target, column, mode);
                items.take(column);
            }
            main.check();
        }
        for (int at = tail.at + ADDRESS; filters && at < tail.limit; at++) {
            tailBytes[at] = (byte) (tailBytes[at] + tailBytes[at - ADDRESS]);
        }
        items.scatterRest(tail, target);
    }

    private void decodePointers(byte[] target, int to, int head) {
        int count = (head - Pages.HEADER) / 4;
        planes.decode(count, main, tail);
        for (int i = 0, previous = 0; i < count; i++) {
            long fields = planes.column[i];
            int length = (int) fields >>> 16 & 0x7FFF;
            int offset = length == 0 ? (int) fields : (int) fields + PageShape.expectedOffset(previous, length);
            putInt(
                    target,
                    to + Pages.HEADER + 4 * i,
                    (offset & 0x7FFF) | (int) (fields >>> 32 & 3) << 15 | length << 17);
            previous = length == 0 ? previous : offset;
        }
    }

    private void scatter(byte[] target, int column, int reference) {
        long used = reference == 0 ? 0 : -1;
        for (int i = 0; i < items.count; i++) {
            int at = items.starts[i] + Long.BYTES * column;
            putLong(target, at, planes.column[i] ^ (longAt(target, at - Long.BYTES * reference) & used));
        }
    }
}
