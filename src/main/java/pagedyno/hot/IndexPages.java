package pagedyno.hot;

import static pagedyno.kernel.bytes.LittleEndian.intAt;
import static pagedyno.kernel.bytes.LittleEndian.putInt;
import static pagedyno.kernel.bytes.LittleEndian.putU16;

import pagedyno.kernel.page.Pages;

/**
 * The pages of a B-tree on one int4. An entry is a key above a heap address, so entries are unique and sort as longs.
 *
 * <pre>
 * leaf item     | heap tid (6) | size (2) | key (4) | padding |                       16 bytes
 * inner item    | child (6)    | size (2) | key (4) | padding | heap tid (6) |        24 bytes
 * special       | left | right | level | flags |                                      16 bytes
 * </pre>
 */
final class IndexPages {
    static final int SPECIAL = 16;
    static final int RIGHT_AT = Pages.SIZE - 12;
    static final int LEVEL_AT = Pages.SIZE - 8;

    private static final int KEY_AT = 8;
    private static final int INNER_TID_AT = 18;

    private IndexPages() {}

    static long entry(int key, int tid) {
        return (long) key << 32 | tid;
    }

    static boolean isLeaf(byte[] page) {
        return intAt(page, LEVEL_AT) == 0;
    }

    static int itemSize(byte[] page) {
        return isLeaf(page) ? 16 : 24;
    }

    /** A server's page also holds a high key, whose room is kept free here. */
    static boolean isFull(byte[] page) {
        return Pages.upper(page) - Pages.lower(page) < 2 * (itemSize(page) + 4);
    }

    static long entryAt(byte[] page, int item) {
        int at = Pages.offset(Pages.pointer(page, item));
        return entry(intAt(page, at + KEY_AT), Tid.read(page, isLeaf(page) ? at : at + INNER_TID_AT));
    }

    static int childAt(byte[] page, int item) {
        return Tid.block(Tid.read(page, Pages.offset(Pages.pointer(page, item))));
    }

    /** Returns the first item whose entry is above this one. The first item of an inner page counts as below all. */
    static int firstAbove(byte[] page, long entry) {
        int low = isLeaf(page) ? 1 : 2;
        for (int high = Pages.itemCount(page) + 1; low < high; ) {
            int middle = (low + high) >>> 1;
            if (entryAt(page, middle) <= entry) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    static void insert(byte[] page, int item, long entry, int child) {
        int size = itemSize(page);
        int at = Pages.upper(page) - size;
        int pointerAt = Pages.HEADER + 4 * (item - 1);
        System.arraycopy(page, pointerAt, page, pointerAt + 4, Pages.lower(page) - pointerAt);
        putU16(page, Pages.LOWER_AT, Pages.lower(page) + 4);
        putU16(page, Pages.UPPER_AT, at);
        Pages.setPointer(page, item, at, Pages.NORMAL, size);
        Tid.write(page, at, Tid.of(child, 0));
        Tid.write(page, isLeaf(page) ? at : at + INNER_TID_AT, (int) entry);
        putU16(page, at + 6, size);
        putInt(page, at + KEY_AT, (int) (entry >> 32));
    }

    /** Whether an entry is known to lead to nothing. */
    static boolean isMarked(byte[] page, int item) {
        return Pages.state(Pages.pointer(page, item)) == Pages.DEAD;
    }

    static void mark(byte[] page, int item) {
        Pages.setPointer(page, item, Pages.offset(Pages.pointer(page, item)), Pages.DEAD, itemSize(page));
    }

    static void append(byte[] page, byte[] from, int item) {
        insert(page, Pages.itemCount(page) + 1, entryAt(from, item), childAt(from, item));
    }

    static void empty(byte[] page) {
        putU16(page, Pages.LOWER_AT, Pages.HEADER);
        putU16(page, Pages.UPPER_AT, Pages.SIZE - SPECIAL);
    }
}
