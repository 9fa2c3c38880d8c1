package pagedyno.hot;

import static pagedyno.kernel.bytes.LittleEndian.intAt;
import static pagedyno.kernel.bytes.LittleEndian.putU16;
import static pagedyno.kernel.bytes.LittleEndian.u16At;

import pagedyno.kernel.page.Pages;
import pagedyno.kernel.page.Tuples;

/** Placing tuples on a heap page, and reading their headers in place. */
final class HeapPages {
    static final int MAX_ITEMS = 291;
    static final int HAS_FREE_POINTERS = 1;
    static final int FULL = 2;

    private HeapPages() {}

    /** The room for one more tuple and its line pointer. */
    static int freeSpace(byte[] page) {
        boolean outOfPointers = Pages.itemCount(page) >= MAX_ITEMS && nextItem(page) > MAX_ITEMS;
        return outOfPointers ? 0 : Math.max(0, Pages.upper(page) - Pages.lower(page) - 4);
    }

    /** Returns the item that the tuple gets. */
    static int add(byte[] page, byte[] tuple) {
        int item = nextItem(page);
        if (item > Pages.itemCount(page)) {
            putU16(page, Pages.LOWER_AT, Pages.lower(page) + 4);
            setFlag(page, HAS_FREE_POINTERS, false);
        }
        int offset = Pages.upper(page) - Pages.align(tuple.length);
        putU16(page, Pages.UPPER_AT, offset);
        System.arraycopy(tuple, 0, page, offset, tuple.length);
        Pages.setPointer(page, item, offset, Pages.NORMAL, tuple.length);
        return item;
    }

    private static int nextItem(byte[] page) {
        int count = Pages.itemCount(page);
        int item = hasFlag(page, HAS_FREE_POINTERS) ? 1 : count + 1;
        while (item <= count && Pages.state(Pages.pointer(page, item)) != Pages.UNUSED) {
            item++;
        }
        return item;
    }

    static boolean hasFlag(byte[] page, int flag) {
        return (u16At(page, Pages.FLAGS_AT) & flag) != 0;
    }

    static void setFlag(byte[] page, int flag, boolean on) {
        putU16(page, Pages.FLAGS_AT, (u16At(page, Pages.FLAGS_AT) & ~flag) | (on ? flag : 0));
    }

    static int tupleAt(byte[] page, int item) {
        return Pages.offset(Pages.pointer(page, item));
    }

    static int xmax(byte[] page, int item) {
        return intAt(page, tupleAt(page, item) + Tuples.XMAX_AT);
    }

    /** Returns where the chain that starts at a line pointer has its first tuple, or 0 where none starts. */
    static int firstInChain(byte[] page, int root) {
        int pointer = Pages.pointer(page, root);
        return switch (Pages.state(pointer)) {
            case Pages.REDIRECT -> Pages.offset(pointer);
            case Pages.NORMAL ->
                (u16At(page, Pages.offset(pointer) + Tuples.INFOMASK2_AT) & Tuples.HEAP_ONLY) == 0 ? root : 0;
            default -> 0;
        };
    }

    /** Returns the next version in a chain, or 0. Every transaction here commits, so the link is never stale. */
    static int nextInChain(byte[] page, int item) {
        int tuple = tupleAt(page, item);
        return (u16At(page, tuple + Tuples.INFOMASK2_AT) & Tuples.HOT_UPDATED) == 0
                ? 0
                : u16At(page, tuple + Tuples.CTID_AT + 4);
    }

    /** Whether no snapshot from the horizon on can see the version. */
    static boolean isDead(byte[] page, int item, int horizon) {
        int xmax = xmax(page, item);
        return xmax != 0 && xmax < horizon;
    }
}
