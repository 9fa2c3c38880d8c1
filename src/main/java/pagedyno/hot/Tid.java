package pagedyno.hot;

import static pagedyno.kernel.bytes.LittleEndian.putU16;
import static pagedyno.kernel.bytes.LittleEndian.u16At;

/** A tuple's address as one int: its block above 9 bits of item number. On a page it has 6 bytes: high, low, item. */
final class Tid {
    private static final int ITEM_BITS = 9;

    private Tid() {}

    static int of(int block, int item) {
        return block << ITEM_BITS | item;
    }

    static int block(int tid) {
        return tid >>> ITEM_BITS;
    }

    static int item(int tid) {
        return tid & ((1 << ITEM_BITS) - 1);
    }

    static int read(byte[] page, int at) {
        return of(u16At(page, at) << 16 | u16At(page, at + 2), u16At(page, at + 4));
    }

    static void write(byte[] page, int at, int tid) {
        putU16(page, at, block(tid) >>> 16);
        putU16(page, at + 2, block(tid));
        putU16(page, at + 4, item(tid));
    }
}
