package pagedyno.hot;

import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.stream.Stream;
import pagedyno.kernel.page.TupleBuilder;

/** pgbench's tables: the accounts, with perhaps an index on {@code abalance}, their tellers and branches, and a history. */
public final class Accounts {
    private static final int OF_A_BRANCH = 100_000;
    private static final int TELLERS_OF_A_BRANCH = 10;
    private static final int NO_SNAPSHOT = Integer.MAX_VALUE;

    private final WalBuffer wal = new WalBuffer();
    private final byte[] historyRow = TupleBuilder.of(List.of(0, 0, 0, 0, 0, 0));
    private final BalanceTable accounts;
    private final BalanceTable tellers;
    private final BalanceTable branches;
    private final Heap history;
    private final List<PageFile> files = new ArrayList<>();

    private int nextXid = BalanceTable.FROZEN + 1;
    private int heldSnapshot = NO_SNAPSHOT;
    private int hotUpdates;

    /** Loads accounts 1 to {@code rows}, each with a balance of 0. */
    public Accounts(int rows, int fillfactor, boolean indexesBalance, Design design) {
        accounts = new BalanceTable(
                List.of(0, 0, 0, " ".repeat(84)), fillfactor, indexesBalance, design, wal, this::horizon);
        tellers = new BalanceTable(List.of(0, 0, 0), fillfactor, false, design, wal, this::horizon);
        branches = new BalanceTable(List.of(0, 0), fillfactor, false, design, wal, this::horizon);
        history = new Heap(design, 100, wal);
        accounts.load(rows, OF_A_BRANCH);
        tellers.load(tellers(rows), TELLERS_OF_A_BRANCH);
        branches.load(branches(rows), 1);
        Stream.of(accounts, tellers, branches).forEach(table -> files.addAll(table.files));
        files.add(history.pages);
        files.forEach(PageFile::save);
        wal.checkpoint();
    }

    static int branches(int rows) {
        return Math.ceilDiv(rows, OF_A_BRANCH);
    }

    static int tellers(int rows) {
        return TELLERS_OF_A_BRANCH * branches(rows);
    }

    /** Goes back to the state after loading, and takes a checkpoint. */
    public void reset() {
        files.forEach(PageFile::restore);
        wal.checkpoint();
        nextXid = BalanceTable.FROZEN + 1;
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
        return accounts.balance(aid, nextXid);
    }

    int tellersBalance(int teller) {
        return tellers.balance(teller, nextXid);
    }

    int branchesBalance(int branch) {
        return branches.balance(branch, nextXid);
    }

    public int balanceInHeldSnapshot(int aid) {
        return accounts.balance(aid, horizon());
    }

    /** Counts the accounts that have a balance, through the second index. */
    public int countWithBalance(int balance) {
        return accounts.countWithBalance(balance, nextXid);
    }

    /** One update, which commits at once. */
    public void add(int aid, int amount) {
        hotUpdates += accounts.add(aid, amount, nextXid) ? 1 : 0;
        commit();
    }

    /** pgbench's own transaction. Returns the account's new balance, which that reads. */
    int book(int aid, int teller, int branch, int amount) {
        hotUpdates += accounts.add(aid, amount, nextXid) ? 1 : 0;
        int idle = wal.activity.enter(Activity.Part.SEARCH);
        int balance = accounts.balance(aid, nextXid + 1);
        var _ = tellers.add(teller, amount, nextXid);
        var _ = branches.add(branch, amount, nextXid);
        var _ = wal.activity.enter(Activity.Part.HEAP);
        int tid = history.insert(historyRow, nextXid);
        wal.inserted(history.pages.get(Tid.block(tid)), Tid.item(tid));
        wal.activity.resume(idle);
        commit();
        return balance;
    }

    private void commit() {
        wal.committed();
        nextXid++;
    }

    /** Removes the dead versions and their index entries. Returns the line pointers that it freed after the indexes. */
    public int vacuum() {
        int idle = wal.activity.enter(Activity.Part.VACUUM);
        int freed = accounts.vacuum() + tellers.vacuum() + branches.vacuum();
        wal.activity.resume(idle);
        return freed;
    }

    private int horizon() {
        return Math.min(heldSnapshot, nextXid);
    }

    /** Since the tables were loaded or reset. */
    public long walBytes() {
        return wal.bytes();
    }

    public Activity activity() {
        return wal.activity;
    }

    /** This and the rest are of the accounts alone. */
    public int hotUpdates() {
        return hotUpdates;
    }

    public int heapPages() {
        return accounts.heap.pages.count();
    }

    public int indexPages() {
        return accounts.files.stream().mapToInt(PageFile::count).sum() - heapPages();
    }

    public IntSummaryStatistics chainLengths() {
        return accounts.heap.chainLengths();
    }

    public byte[] heapPage(int block) {
        return accounts.heap.pages.get(block).clone();
    }
}
