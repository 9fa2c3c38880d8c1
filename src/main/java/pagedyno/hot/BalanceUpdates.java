package pagedyno.hot;

import java.util.IntSummaryStatistics;
import java.util.Random;
import java.util.stream.IntStream;

/** pgbench's updates of {@code abalance}: seeded, at uniform random keys, by -5000 to 5000. */
public final class BalanceUpdates {
    private final int rows;
    private final int[] accounts;
    private final int[] amounts;

    public BalanceUpdates(int rows, int count) {
        Random random = new Random(2007);
        this.rows = rows;
        accounts = random.ints(count, 1, rows + 1).toArray();
        amounts = random.ints(count, -5000, 5001).toArray();
    }

    public void applyTo(Accounts table) {
        for (int i = 0; i < accounts.length; i++) {
            table.add(accounts[i], amounts[i]);
        }
    }

    /** By account: the sum of its updates. */
    public int[] balances() {
        int[] balances = new int[rows + 1];
        for (int i = 0; i < accounts.length; i++) {
            balances[accounts[i]] += amounts[i];
        }
        return balances;
    }

    /** Whether every account shows the sum of its updates. Looking prunes, as it does on a server. */
    public boolean areAllIn(Accounts table) {
        int[] balances = balances();
        return IntStream.rangeClosed(1, rows).allMatch(aid -> table.balance(aid) == balances[aid]);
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
