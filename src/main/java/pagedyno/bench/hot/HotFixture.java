package pagedyno.bench.hot;

import java.util.Random;
import pagedyno.harness.Fixture;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Failure;
import pagedyno.hot.Accounts;
import pagedyno.hot.BalanceUpdates;

/** A freshly loaded table for the updates; for the lookups, the table that the updates leave. */
final class HotFixture implements Fixture {
    final Accounts table;
    final BalanceUpdates updates = new BalanceUpdates(HotSuite.ROWS, HotSuite.UPDATES);
    final int[] lookups =
            new Random(2008).ints(HotSuite.UPDATES, 1, HotSuite.ROWS + 1).toArray();

    private final Case key;
    private final boolean looksUp;
    private final int[] balances = updates.balances();

    HotFixture(Case key) {
        this.key = key;
        looksUp = key.op().equals("lookup");
        table = HotSuite.load(key);
        if (looksUp) {
            updates.applyTo(table);
        }
    }

    @Override
    public int steps() {
        return looksUp ? HotSuite.UPDATES : 1;
    }

    /** One step is all updates with their vacuum, so that no turn can miss its share of that. */
    @Override
    public long operations(int step) {
        return looksUp ? 1 : HotSuite.UPDATES;
    }

    @Override
    public void refill() {
        HotSuite.reset(key, table);
    }

    @Override
    public void check(int step, long result) {
        if (looksUp && result != balances[lookups[step]]) {
            throw new Failure("account " + lookups[step] + " has a wrong balance");
        }
    }

    @Override
    public void checkPass() {
        if (!updates.areAllIn(table)) {
            throw new Failure("it returned a wrong balance");
        }
        if (!looksUp && table.vacuum() > 0) {
            throw new Failure("its vacuum left dead rows");
        }
    }
}
