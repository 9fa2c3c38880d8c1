package pagedyno.hot;

import static java.util.Objects.requireNonNull;
import static pagedyno.kernel.bytes.LittleEndian.intAt;
import static pagedyno.kernel.bytes.LittleEndian.putInt;
import static pagedyno.kernel.bytes.LittleEndian.putU16;
import static pagedyno.kernel.bytes.LittleEndian.u16At;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import pagedyno.kernel.page.TupleBuilder;
import pagedyno.kernel.page.Tuples;

/** {@code pgbench_accounts}: a heap, its primary key, and perhaps an index on {@code abalance}. An update commits at once. */
public final class Accounts {
    private static final int FROZEN = 2;
    private static final int AID_AT = 24;
    private static final int BID_AT = 28;
    private static final int BALANCE_AT = 32;
    private static final int NO_SNAPSHOT = Integer.MAX_VALUE;

    private final byte[] tuple = TupleBuilder.of(List.of(0, 0, 0, " ".repeat(84)));
    private final WalBuffer wal = new WalBuffer();
    private final BitSet deadPointers = new BitSet();
    private final Heap heap;
    private final BTree primaryKey;
    private final @Nullable BTree byBalance;
    private final List<PageFile> files = new ArrayList<>();
    private final IntUnaryOperator fetch;
    private int nextXid = FROZEN + 1;
    private int heldSnapshot = NO_SNAPSHOT;
    private int readingAs;
    private int hotUpdates;

    /** Loads rows 1 to {@code rows}, each with a balance of 0. Without HOT there are no chains, and no pruning. */
    public Accounts(int rows, int fillfactor, boolean indexesBalance, boolean usesHot) {
        Heap table = new Heap(usesHot, fillfactor, wal);
        heap = table;
        fetch = root -> table.fetch(root, readingAs, horizon());
        primaryKey = new BTree(root -> table.isDead(root, horizon()), wal);
        byBalance = indexesBalance ? new BTree(root -> table.isDead(root, horizon()), wal) : null;
        for (int aid = 1; aid <= rows; aid++) {
            putInt(tuple, AID_AT, aid);
            putInt(tuple, BID_AT, 1 + (aid - 1) / 100_000);
            index(aid, 0, heap.insert(tuple, FROZEN), false, false);
        }
        files.addAll(List.of(heap.pages, primaryKey.pages));
        if (byBalance != null) {
            files.add(byBalance.pages);
        }
        files.forEach(PageFile::save);
        wal.checkpoint();
    }

    /** Goes back to the state after loading, and takes a checkpoint. */
    public void reset() {
        files.forEach(PageFile::restore);
        wal.checkpoint();
        nextXid = FROZEN + 1;
        heldSnapshot = NO_SNAPSHOT;
        hotUpdates = 0;
    }

    /** Opens a snapshot that keeps every version which it sees, and all later ones, from being pruned. */
    public void holdSnapshot() {
        heldSnapshot = nextXid;
    }

    public void releaseSnapshot() {
        heldSnapshot = NO_SNAPSHOT;
    }

    public int balance(int aid) {
        return column(find(aid, nextXid), BALANCE_AT);
    }

    public int balanceInHeldSnapshot(int aid) {
        return column(find(aid, horizon()), BALANCE_AT);
    }

    /** Counts the rows that have a balance, through the second index. */
    public int countWithBalance(int balance) {
        int[] count = {0};
        readingAs = nextXid;
        var _ = requireNonNull(byBalance).search(balance, root -> {
            count[0] += fetch.applyAsInt(root) == 0 ? 0 : 1;
            return 0;
        });
        return count[0];
    }

    public void add(int aid, int amount) {
        int idle = wal.activity.enter(Activity.Part.SEARCH);
        int tid = find(aid, nextXid);
        var _ = wal.activity.enter(Activity.Part.HEAP);
        byte[] page = heap.pages.get(Tid.block(tid));
        System.arraycopy(page, HeapPages.tupleAt(page, Tid.item(tid)), tuple, 0, tuple.length);
        int balance = intAt(tuple, BALANCE_AT) + amount;
        putInt(tuple, BALANCE_AT, balance);
        putU16(tuple, Tuples.INFOMASK_AT, u16At(tuple, Tuples.INFOMASK_AT) | Tuples.UPDATED);
        int newTid = heap.update(tid, tuple, nextXid, byBalance != null && amount != 0);
        if (newTid == 0) {
            hotUpdates++;
        } else {
            var _ = wal.activity.enter(Activity.Part.INDEX);
            index(aid, balance, newTid, true, amount == 0);
        }
        wal.committed();
        nextXid++;
        wal.activity.resume(idle);
    }

    /** Removes the dead versions and their index entries. Returns the line pointers that it freed after the indexes. */
    public int vacuum() {
        int idle = wal.activity.enter(Activity.Part.VACUUM);
        deadPointers.clear();
        heap.pruneAll(horizon(), deadPointers);
        if (!deadPointers.isEmpty()) {
            primaryKey.vacuum(deadPointers);
            if (byBalance != null) {
                byBalance.vacuum(deadPointers);
            }
            heap.free(deadPointers);
        }
        wal.activity.resume(idle);
        return deadPointers.cardinality();
    }

    private void index(int aid, int balance, int tid, boolean sameAid, boolean sameBalance) {
        primaryKey.insert(aid, tid, sameAid);
        if (byBalance != null) {
            byBalance.insert(balance, tid, sameBalance);
        }
    }

    private int find(int aid, int snapshot) {
        readingAs = snapshot;
        int tid = primaryKey.search(aid, fetch);
        if (tid == 0) {
            throw new NoSuchElementException("no visible version of account " + aid);
        }
        return tid;
    }

    private int column(int tid, int offset) {
        byte[] page = heap.pages.get(Tid.block(tid));
        return intAt(page, HeapPages.tupleAt(page, Tid.item(tid)) + offset);
    }

    private int horizon() {
        return Math.min(heldSnapshot, nextXid);
    }

    /** Since the table was loaded or reset. */
    public long walBytes() {
        return wal.bytes();
    }

    public Activity activity() {
        return wal.activity;
    }

    public int hotUpdates() {
        return hotUpdates;
    }

    public int heapPages() {
        return heap.pages.count();
    }

    public int indexPages() {
        return files.stream().mapToInt(PageFile::count).sum() - heapPages();
    }

    public IntSummaryStatistics chainLengths() {
        return heap.chainLengths();
    }

    public byte[] heapPage(int block) {
        return heap.pages.get(block).clone();
    }
}
