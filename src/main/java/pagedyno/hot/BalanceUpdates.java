package pagedyno.hot;

import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import java.util.function.LongSupplier;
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

    public int count() {
        return accounts.length;
    }

    public void apply(Accounts table, int from, int to) {
        for (int i = from; i < to; i++) {
            table.add(accounts[i], amounts[i]);
        }
    }

    /** Whether every account shows the sum of its updates. Looking prunes, as it does on a server. */
    public boolean areAllIn(Accounts table) {
        int[] balances = new int[rows + 1];
        for (int i = 0; i < accounts.length; i++) {
            balances[accounts[i]] += amounts[i];
        }
        return IntStream.rangeClosed(1, rows).allMatch(aid -> table.balance(aid) == balances[aid]);
    }

    /** Runs all updates on a freshly loaded table, and counts what they did. */
    public Map<String, Number> measure(Accounts table) {
        Map<String, Number> figures = new LinkedHashMap<>();
        figures.put("updates", count());
        figures.put("heapPagesBefore", table.heapPages());
        figures.put("indexPagesBefore", table.indexPages());
        LongSupplier wal = table.modelWal();
        apply(table, 0, count());
        figures.put("hotUpdates", table.hotUpdates());
        figures.put("heapPages", table.heapPages());
        figures.put("indexPages", table.indexPages());
        IntSummaryStatistics chains = table.chainLengths();
        figures.put("meanChainLength", chains.getAverage());
        figures.put("longestChain", chains.getMax());
        figures.put("walBytes", wal.getAsLong());
        return figures;
    }
}
