package pagedyno.hot;

import static pagedyno.kernel.bytes.LittleEndian.putInt;
import static pagedyno.kernel.bytes.LittleEndian.putU16;

import pagedyno.kernel.page.Pages;

/**
 * Removes the dead versions at the front of each chain, and packs the survivors. Item numbers never change.
 *
 * <pre>
 * before   1: v1 (dead) -&gt; 2: v2 (dead) -&gt; 3: v3        4: dead, and its successor is elsewhere
 * after    1: redirect to 3    2: unused    3: v3        4: dead pointer, until a vacuum
 * </pre>
 */
final class Pruner {
    private final byte[] scratch = new byte[Pages.SIZE];

    void prune(byte[] page, int horizon, WalBuffer wal) {
        int redirected = 0;
        int dead = 0;
        int unused = 0;
        int oldestLeft = Integer.MAX_VALUE;
        for (int root = 1, count = Pages.itemCount(page); root <= count; root++) {
            int first = HeapPages.firstInChain(page, root);
            int survivor = first;
            while (survivor != 0 && HeapPages.isDead(page, survivor, horizon)) {
                int next = HeapPages.nextInChain(page, survivor);
                if (survivor != root) {
                    Pages.setPointer(page, survivor, 0, Pages.UNUSED, 0);
                    unused++;
                }
                survivor = next;
            }
            if (survivor != first) {
                Pages.setPointer(page, root, survivor, survivor == 0 ? Pages.DEAD : Pages.REDIRECT, 0);
                dead += survivor == 0 ? 1 : 0;
                redirected += survivor == 0 ? 0 : 1;
            }
            if (survivor != 0 && HeapPages.xmax(page, survivor) != 0) {
                oldestLeft = Math.min(oldestLeft, HeapPages.xmax(page, survivor));
            }
        }
        putInt(page, Pages.PRUNE_XID_AT, oldestLeft == Integer.MAX_VALUE ? 0 : oldestLeft);
        HeapPages.setFlag(page, HeapPages.FULL, false);
        if (redirected + dead > 0) {
            compact(page);
            wal.pruned(page, redirected, dead, unused);
        }
    }

    private void compact(byte[] page) {
        int count = Pages.itemCount(page);
        while (count > 0 && Pages.state(Pages.pointer(page, count)) == Pages.UNUSED) {
            count--;
        }
        System.arraycopy(page, 0, scratch, 0, Pages.SIZE);
        int upper = Pages.SIZE;
        boolean hasFree = false;
        for (int item = 1; item <= count; item++) {
            int pointer = Pages.pointer(page, item);
            hasFree |= Pages.state(pointer) == Pages.UNUSED;
            if (Pages.state(pointer) == Pages.NORMAL) {
                upper -= Pages.align(Pages.length(pointer));
                if (upper != Pages.offset(pointer)) {
                    System.arraycopy(scratch, Pages.offset(pointer), page, upper, Pages.length(pointer));
                    Pages.setPointer(page, item, upper, Pages.NORMAL, Pages.length(pointer));
                }
            }
        }
        putU16(page, Pages.LOWER_AT, Pages.HEADER + 4 * count);
        putU16(page, Pages.UPPER_AT, upper);
        HeapPages.setFlag(page, HeapPages.HAS_FREE_POINTERS, hasFree);
    }
}
