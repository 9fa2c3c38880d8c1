package pagedyno.hot;

import static pagedyno.kernel.bytes.LittleEndian.intAt;
import static pagedyno.kernel.bytes.LittleEndian.putInt;

import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import pagedyno.kernel.page.Pages;

/** A paged B-tree from an int4 to heap addresses. It has no posting lists: each duplicate is an entry. */
final class BTree {
    final PageFile pages = new PageFile(IndexPages.SPECIAL);
    private final WalBuffer wal;

    private final byte[] scratch = new byte[Pages.SIZE];
    private final int[] path = new int[16];
    private final IntPredicate isDead;
    private final IntPredicate isMarked = item -> IndexPages.isMarked(scratch, item);
    private final IntPredicate isDeadDuplicate;

    /**
     * A search marks the dead entries that it meets, and a full leaf drops those, as since PostgreSQL 8.2. Today's also
     * looks for dead duplicates then, which is bottom-up deletion.
     */
    BTree(IntPredicate isDead, Design design, WalBuffer wal) {
        this.wal = wal;
        this.isDead = isDead;
        isDeadDuplicate = design == Design.OF_2007
                ? isMarked
                : isMarked.or(item -> (hasSameKey(item, item - 1) || hasSameKey(item, item + 1))
                        && isDead.test((int) IndexPages.entryAt(scratch, item)));
        pages.extend();
        setRoot(pages.extend());
    }

    /** Returns the first non-zero result of the visitor over a key's heap addresses, or 0. */
    int search(int key, IntUnaryOperator visitor) {
        long first = IndexPages.entry(key, 0);
        byte[] page = pages.get(path[descend(first)]);
        for (int item = IndexPages.firstAbove(page, first); ; item++) {
            if (item > Pages.itemCount(page)) {
                if (intAt(page, IndexPages.RIGHT_AT) == 0) {
                    return 0;
                }
                page = pages.get(intAt(page, IndexPages.RIGHT_AT));
                item = 0;
            } else if (IndexPages.entryAt(page, item) >> 32 != key) {
                return 0;
            } else if (!IndexPages.isMarked(page, item)) {
                int tid = (int) IndexPages.entryAt(page, item);
                int result = visitor.applyAsInt(tid);
                if (result != 0) {
                    return result;
                }
                if (isDead.test(tid)) {
                    IndexPages.mark(page, item);
                }
            }
        }
    }

    /** Where the key is that of an older version of the row, dead duplicates are worth looking for. */
    void insert(int key, int tid, boolean keyUnchanged) {
        long entry = IndexPages.entry(key, tid);
        int depth = descend(entry);
        if (IndexPages.isFull(pages.get(path[depth]))) {
            delete(pages.get(path[depth]), keyUnchanged ? isDeadDuplicate : isMarked);
        }
        insertAt(depth, entry, 0);
    }

    /** Fills the path from the root, and returns the leaf's place in it. */
    private int descend(long entry) {
        int depth = 0;
        path[0] = intAt(pages.get(0), Pages.HEADER);
        for (byte[] page = pages.get(path[0]); !IndexPages.isLeaf(page); page = pages.get(path[depth])) {
            path[++depth] = IndexPages.childAt(page, IndexPages.firstAbove(page, entry) - 1);
        }
        return depth;
    }

    private void insertAt(int depth, long entry, int child) {
        byte[] page = pages.get(path[depth]);
        if (IndexPages.isFull(page)) {
            int rightBlock = split(page, entry);
            byte[] right = pages.get(rightBlock);
            long separator = IndexPages.entryAt(right, 1);
            if (depth > 0) {
                insertAt(depth - 1, separator, rightBlock);
            } else {
                growRoot(path[0], separator, rightBlock);
            }
            page = entry < separator ? page : right;
        }
        IndexPages.insert(page, IndexPages.firstAbove(page, entry), entry, child);
        wal.indexed(page, IndexPages.itemSize(page));
    }

    /** Splits in half; at the tree's right edge, where keys ascend, the left page keeps 90%. */
    private int split(byte[] page, long entry) {
        int count = Pages.itemCount(page);
        int neighbour = intAt(page, IndexPages.RIGHT_AT);
        int kept = neighbour == 0 && entry > IndexPages.entryAt(page, count) ? Math.ceilDiv(count * 9, 10) : count / 2;
        int rightBlock = pages.extend();
        byte[] right = pages.get(rightBlock);
        putInt(right, IndexPages.LEVEL_AT, intAt(page, IndexPages.LEVEL_AT));
        putInt(right, IndexPages.RIGHT_AT, neighbour);
        putInt(page, IndexPages.RIGHT_AT, rightBlock);
        System.arraycopy(page, 0, scratch, 0, Pages.SIZE);
        IndexPages.empty(page);
        for (int item = 1; item <= count; item++) {
            IndexPages.append(item <= kept ? page : right, scratch, item);
        }
        wal.split(page, right);
        return rightBlock;
    }

    private void growRoot(int left, long separator, int right) {
        int block = pages.extend();
        byte[] root = pages.get(block);
        putInt(root, IndexPages.LEVEL_AT, intAt(pages.get(left), IndexPages.LEVEL_AT) + 1);
        IndexPages.insert(root, 1, 0, left);
        IndexPages.insert(root, 2, separator, right);
        wal.created(root);
        setRoot(block);
    }

    /** Block 0 is the metapage. */
    private void setRoot(int block) {
        putInt(pages.get(0), Pages.HEADER, block);
    }

    /** Visits every leaf in the order of the file, and rewrites those that lead to a dead pointer. */
    void vacuum(BitSet dead) {
        IntPredicate goes = item -> dead.get((int) IndexPages.entryAt(scratch, item));
        for (int block = 1; block < pages.count(); block++) {
            if (IndexPages.isLeaf(pages.get(block))) {
                delete(pages.get(block), goes);
            }
        }
    }

    private boolean hasSameKey(int item, int other) {
        return other >= 1
                && other <= Pages.itemCount(scratch)
                && IndexPages.entryAt(scratch, item) >> 32 == IndexPages.entryAt(scratch, other) >> 32;
    }

    /** {@code goes} is asked about the items of the page's copy in {@link #scratch}. */
    private void delete(byte[] page, IntPredicate goes) {
        int count = Pages.itemCount(page);
        System.arraycopy(page, 0, scratch, 0, Pages.SIZE);
        int first = 1;
        while (first <= count && !goes.test(first)) {
            first++;
        }
        if (first > count) {
            return;
        }
        IndexPages.empty(page);
        for (int item = 1; item <= count; item++) {
            if (item < first || (item > first && !goes.test(item))) {
                IndexPages.append(page, scratch, item);
            }
        }
        wal.deleted(page, count - Pages.itemCount(page));
    }
}
