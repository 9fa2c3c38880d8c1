package pagedyno.bench;

import java.util.Random;
import pagedyno.hot.Accounts;
import pagedyno.hot.BalanceUpdates;
import pagedyno.result.Case;

/** Runs the updates on a freshly loaded table, or looks up random accounts in the table that they leave. */
final class HotOperation implements Operation {
    private final Case key;
    private final boolean updates;
    private final Accounts table;
    private final BalanceUpdates workload = new BalanceUpdates(HotSuite.ROWS, HotSuite.UPDATES);
    private final int[] lookups =
            new Random(2008).ints(HotSuite.UPDATES, 1, HotSuite.ROWS + 1).toArray();

    HotOperation(Case key, boolean updates) {
        this.key = key;
        this.updates = updates;
        table = HotSuite.load(key);
        workload.apply(table, 0, workload.count());
        HotSuite.verify(key, workload, table);
    }

    @Override
    public void refill() {
        if (updates) {
            HotSuite.reset(key, table);
        }
    }

    @Override
    public long run(int from, int to) {
        if (updates) {
            workload.apply(table, from, to);
            return table.hotUpdates();
        }
        long sum = 0;
        for (int i = from; i < to; i++) {
            sum += table.balance(lookups[i]);
        }
        return sum;
    }

    @Override
    public int steps() {
        return HotSuite.UPDATES;
    }
}
