package pagedyno.hot;

import static pagedyno.kernel.bytes.LittleEndian.intAt;
import static pagedyno.kernel.bytes.LittleEndian.putInt;
import static pagedyno.kernel.bytes.LittleEndian.putU16;
import static pagedyno.kernel.bytes.LittleEndian.u16At;

import java.util.BitSet;
import java.util.IntSummaryStatistics;
import pagedyno.kernel.page.Pages;
import pagedyno.kernel.page.Tuples;

/**
 * Versions of rows in pages. A snapshot is the first transaction that it cannot see. As on a server before a vacuum,
 * the room that pruning frees serves updates of the same page alone; other new versions fill the last page.
 */
final class Heap {
    final PageFile pages = new PageFile(0);
    private final WalBuffer wal;

    private final Pruner pruner = new Pruner();
    private final boolean usesHot;
    private final boolean prunes;
    private final int reserve;

    Heap(Design design, int fillfactor, WalBuffer wal) {
        this.wal = wal;
        usesHot = design == Design.HOT;
        prunes = design != Design.OF_2007;
        reserve = Pages.SIZE * (100 - fillfactor) / 100;
        pages.extend();
    }

    int insert(byte[] tuple, int xid) {
        int block = pages.count() - 1;
        if (HeapPages.freeSpace(pages.get(block))
                < Math.min(Pages.align(tuple.length) + reserve, Pages.SIZE - Pages.HEADER - 4)) {
            block = pages.extend();
            wal.created(pages.get(block));
        }
        return place(block, tuple, xid, 0);
    }

    /** Follows an index entry to the version that a snapshot sees, pruning on the way in. Returns 0 where there is none. */
    int fetch(int root, int snapshot, int horizon) {
        byte[] page = pages.get(Tid.block(root));
        int prunableSince = intAt(page, Pages.PRUNE_XID_AT);
        if (prunes
                && prunableSince != 0
                && prunableSince < horizon
                && (HeapPages.hasFlag(page, HeapPages.FULL)
                        || HeapPages.freeSpace(page) < Math.max(reserve, Pages.SIZE / 10))) {
            int before = wal.activity.enter(Activity.Part.PRUNE);
            pruner.prune(page, horizon, wal);
            wal.activity.resume(before);
        }
        for (int item = HeapPages.firstInChain(page, Tid.item(root));
                item != 0;
                item = HeapPages.nextInChain(page, item)) {
            if (intAt(page, HeapPages.tupleAt(page, item) + Tuples.XMIN_AT) < snapshot
                    && !HeapPages.isDead(page, item, snapshot)) {
                return Tid.of(Tid.block(root), item);
            }
        }
        return 0;
    }

    /** Whether an index entry leads to nothing that anybody can see. */
    boolean isDead(int root, int horizon) {
        byte[] page = pages.get(Tid.block(root));
        int item = HeapPages.firstInChain(page, Tid.item(root));
        while (item != 0 && HeapPages.isDead(page, item, horizon)) {
            item = HeapPages.nextInChain(page, item);
        }
        return item == 0;
    }

    /** Writes a new version. Returns its address where the indexes need entries for it, and 0 for a heap-only tuple. */
    int update(int tid, byte[] tuple, int xid, boolean changesIndexedColumn) {
        byte[] page = pages.get(Tid.block(tid));
        boolean fits = Pages.align(tuple.length) <= HeapPages.freeSpace(page);
        boolean heapOnly = usesHot && fits && !changesIndexedColumn;
        int newTid = fits ? place(Tid.block(tid), tuple, xid, heapOnly ? Tuples.HEAP_ONLY : 0) : insert(tuple, xid);
        int old = HeapPages.tupleAt(page, Tid.item(tid));
        putInt(page, old + Tuples.XMAX_AT, xid);
        Tid.write(page, old + Tuples.CTID_AT, newTid);
        putU16(page, old + Tuples.INFOMASK_AT, u16At(page, old + Tuples.INFOMASK_AT) & ~Tuples.XMAX_INVALID);
        putU16(
                page,
                old + Tuples.INFOMASK2_AT,
                u16At(page, old + Tuples.INFOMASK2_AT) | (heapOnly ? Tuples.HOT_UPDATED : 0));
        if (intAt(page, Pages.PRUNE_XID_AT) == 0) {
            putInt(page, Pages.PRUNE_XID_AT, xid);
        }
        if (!fits) {
            HeapPages.setFlag(page, HeapPages.FULL, true);
        }
        wal.updated(page, Tid.item(tid), pages.get(Tid.block(newTid)), Tid.item(newTid));
        return heapOnly ? 0 : newTid;
    }

    private int place(int block, byte[] tuple, int xid, int flags) {
        byte[] page = pages.get(block);
        int item = HeapPages.add(page, tuple);
        int at = HeapPages.tupleAt(page, item);
        putInt(page, at + Tuples.XMIN_AT, xid);
        putInt(page, at + Tuples.XMAX_AT, 0);
        Tid.write(page, at + Tuples.CTID_AT, Tid.of(block, item));
        putU16(
                page,
                at + Tuples.INFOMASK2_AT,
                (u16At(page, at + Tuples.INFOMASK2_AT) & ~(Tuples.HOT_UPDATED | Tuples.HEAP_ONLY)) | flags);
        return Tid.of(block, item);
    }

    /** A vacuum's first pass: prunes every page, and notes the dead pointers that are left. */
    void pruneAll(int horizon, BitSet dead) {
        for (int block = 0; block < pages.count(); block++) {
            byte[] page = pages.get(block);
            pruner.prune(page, horizon, wal);
            for (int item = 1; item <= Pages.itemCount(page); item++) {
                if (Pages.state(Pages.pointer(page, item)) == Pages.DEAD) {
                    dead.set(Tid.of(block, item));
                }
            }
        }
    }

    /** Its second pass, once no index leads to those pointers. */
    void free(BitSet dead) {
        for (int tid = dead.nextSetBit(0); tid >= 0; ) {
            int block = Tid.block(tid);
            byte[] page = pages.get(block);
            int freed = 0;
            for (; tid >= 0 && Tid.block(tid) == block; tid = dead.nextSetBit(tid + 1), freed++) {
                Pages.setPointer(page, Tid.item(tid), 0, Pages.UNUSED, 0);
            }
            HeapPages.setFlag(page, HeapPages.HAS_FREE_POINTERS, true);
            wal.pruned(page, 0, 0, freed);
        }
    }

    /** The number of versions in each chain that ends in a current row. */
    IntSummaryStatistics chainLengths() {
        IntSummaryStatistics lengths = new IntSummaryStatistics();
        for (int block = 0; block < pages.count(); block++) {
            byte[] page = pages.get(block);
            for (int root = 1; root <= Pages.itemCount(page); root++) {
                int length = 1;
                for (int item = HeapPages.firstInChain(page, root);
                        item != 0;
                        item = HeapPages.nextInChain(page, item), length++) {
                    if (HeapPages.xmax(page, item) == 0) {
                        lengths.accept(length);
                    }
                }
            }
        }
        return lengths;
    }
}
