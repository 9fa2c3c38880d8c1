package pagedyno.hot;

import java.util.IntSummaryStatistics;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** pgbench's updates of {@code abalance}: seeded, at uniform random keys, by -5000 to 5000. */
public final class BalanceUpdates {
    /** A million lookups would take longer than the updates. */
    private static final int UNTOUCHED_STRIDE = 50;

    private final int rows;
    private final int[] accounts;
    private final int[] amounts;
    private final int[] tellers;
    private final int[] branches;

    /** With {@code withTellers}, each is pgbench's own transaction, which also updates a teller and a branch. */
    public BalanceUpdates(int rows, int count, boolean withTellers) {
        Random random = new Random(2007);
        this.rows = rows;
        accounts = random.ints(count, 1, rows + 1).toArray();
        amounts = random.ints(count, -5000, 5001).toArray();
        tellers = random.ints(withTellers ? count : 0, 1, Accounts.tellers(rows) + 1)
                .toArray();
        branches = random.ints(tellers.length, 1, Accounts.branches(rows) + 1).toArray();
    }

    public void applyTo(Accounts table) {
        for (int i = 0; i < accounts.length; i++) {
            if (tellers.length == 0) {
                table.add(accounts[i], amounts[i]);
            } else {
                var _ = table.book(accounts[i], tellers[i], branches[i], amounts[i]);
            }
        }
    }

    public int count() {
        return accounts.length;
    }

    /** By account: the sum of its updates. */
    public int[] balances() {
        return sums(accounts, rows);
    }

    private int[] sums(int[] keys, int last) {
        int[] balances = new int[last + 1];
        for (int i = 0; i < keys.length; i++) {
            balances[keys[i]] += amounts[i];
        }
        return balances;
    }

    /** Whether each updated row shows the sum of its updates, and a sample of the others none. Looking prunes, as it does on a server. */
    public boolean areAllIn(Accounts table) {
        return agree(balances(), table::balance)
                && agree(sums(tellers, Accounts.tellers(rows)), table::tellersBalance)
                && agree(sums(branches, Accounts.branches(rows)), table::branchesBalance);
    }

    private static boolean agree(int[] balances, IntUnaryOperator found) {
        return IntStream.range(1, balances.length)
                .filter(key -> balances[key] != 0 || key % UNTOUCHED_STRIDE == 1)
                .allMatch(key -> found.applyAsInt(key) == balances[key]);
    }

    /** What the updates did to a table. */
    public record Outcome(
            int heapPagesBefore,
            int indexPagesBefore,
            int hotUpdates,
            int heapPages,
            int indexPages,
            double meanChainLength,
            int longestChain,
            long walBytes) {}

    /** Runs all updates on a freshly loaded table. */
    public Outcome measure(Accounts table) {
        int heapPages = table.heapPages();
        int indexPages = table.indexPages();
        applyTo(table);
        IntSummaryStatistics chains = table.chainLengths();
        return new Outcome(
                heapPages,
                indexPages,
                table.hotUpdates(),
                table.heapPages(),
                table.indexPages(),
                chains.getAverage(),
                chains.getMax(),
                table.walBytes());
    }
}
