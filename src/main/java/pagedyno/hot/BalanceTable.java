package pagedyno.hot;

import static java.util.Objects.requireNonNull;
import static pagedyno.kernel.bytes.LittleEndian.intAt;
import static pagedyno.kernel.bytes.LittleEndian.putInt;
import static pagedyno.kernel.bytes.LittleEndian.putU16;
import static pagedyno.kernel.bytes.LittleEndian.u16At;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.IntPredicate;
import java.util.function.IntSupplier;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import pagedyno.kernel.page.TupleBuilder;
import pagedyno.kernel.page.Tuples;

/** A heap of rows with a key and a balance, its primary key, and perhaps an index on the balance. */
final class BalanceTable {
    static final int FROZEN = 2;
    private static final int KEY_AT = 24;

    final Heap heap;
    final List<PageFile> files = new ArrayList<>();

    private final byte[] tuple;
    private final int balanceAt;
    private final WalBuffer wal;
    private final IntSupplier horizon;
    private final BitSet deadPointers = new BitSet();
    private final BTree primaryKey;
    private final @Nullable BTree byBalance;
    private final IntUnaryOperator fetch;
    private int readingAs;

    /** The row starts with its key, and its last whole number is the balance. */
    BalanceTable(
            List<Object> row,
            int fillfactor,
            boolean indexesBalance,
            Design design,
            WalBuffer wal,
            IntSupplier horizon) {
        Heap rows = new Heap(design, fillfactor, wal);
        this.wal = wal;
        this.horizon = horizon;
        heap = rows;
        tuple = TupleBuilder.of(row);
        balanceAt = KEY_AT
                + Integer.BYTES
                        * ((int) row.stream().filter(Integer.class::isInstance).count() - 1);
        fetch = root -> rows.fetch(root, readingAs, horizon.getAsInt());
        IntPredicate isDead = root -> rows.isDead(root, horizon.getAsInt());
        primaryKey = new BTree(isDead, design, wal);
        byBalance = indexesBalance ? new BTree(isDead, design, wal) : null;
        files.addAll(List.of(heap.pages, primaryKey.pages));
        if (byBalance != null) {
            files.add(byBalance.pages);
        }
    }

    /** Keys from 1 on, each with a balance of 0. A third column before it names the branch. */
    void load(int rows, int rowsOfABranch) {
        for (int key = 1; key <= rows; key++) {
            putInt(tuple, KEY_AT + Integer.BYTES, 1 + (key - 1) / rowsOfABranch);
            putInt(tuple, KEY_AT, key);
            putInt(tuple, balanceAt, 0);
            index(key, 0, heap.insert(tuple, FROZEN), false, false);
        }
    }

    int balance(int key, int snapshot) {
        int tid = find(key, snapshot);
        byte[] page = heap.pages.get(Tid.block(tid));
        return intAt(page, HeapPages.tupleAt(page, Tid.item(tid)) + balanceAt);
    }

    /** Counts the rows that have a balance, through the second index. */
    int countWithBalance(int balance, int snapshot) {
        int[] count = {0};
        readingAs = snapshot;
        var _ = requireNonNull(byBalance).search(balance, root -> {
            count[0] += fetch.applyAsInt(root) == 0 ? 0 : 1;
            return 0;
        });
        return count[0];
    }

    /** Returns whether the update was HOT. */
    boolean add(int key, int amount, int xid) {
        int idle = wal.activity.enter(Activity.Part.SEARCH);
        int tid = find(key, xid);
        var _ = wal.activity.enter(Activity.Part.HEAP);
        byte[] page = heap.pages.get(Tid.block(tid));
        System.arraycopy(page, HeapPages.tupleAt(page, Tid.item(tid)), tuple, 0, tuple.length);
        int balance = intAt(tuple, balanceAt) + amount;
        putInt(tuple, balanceAt, balance);
        putU16(tuple, Tuples.INFOMASK_AT, u16At(tuple, Tuples.INFOMASK_AT) | Tuples.UPDATED);
        int newTid = heap.update(tid, tuple, xid, byBalance != null && amount != 0);
        if (newTid != 0) {
            var _ = wal.activity.enter(Activity.Part.INDEX);
            index(key, balance, newTid, true, amount == 0);
        }
        wal.activity.resume(idle);
        return newTid == 0;
    }

    /** Removes the dead versions and their index entries. Returns the line pointers that it freed after the indexes. */
    int vacuum() {
        deadPointers.clear();
        heap.pruneAll(horizon.getAsInt(), deadPointers);
        if (!deadPointers.isEmpty()) {
            primaryKey.vacuum(deadPointers);
            if (byBalance != null) {
                byBalance.vacuum(deadPointers);
            }
            heap.free(deadPointers);
        }
        return deadPointers.cardinality();
    }

    private void index(int key, int balance, int tid, boolean sameKey, boolean sameBalance) {
        primaryKey.insert(key, tid, sameKey);
        if (byBalance != null) {
            byBalance.insert(balance, tid, sameBalance);
        }
    }

    private int find(int key, int snapshot) {
        readingAs = snapshot;
        int tid = primaryKey.search(key, fetch);
        if (tid == 0) {
            throw new NoSuchElementException("no visible version of the row " + key);
        }
        return tid;
    }
}
