package pagedyno.bench.hot;

import java.util.Random;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Failure;
import pagedyno.harness.suite.row.Fixture;
import pagedyno.hot.Accounts;
import pagedyno.hot.BalanceUpdates;

/** A freshly loaded table for the updates; for the lookups, the table that the updates leave. */
final class HotFixture implements Fixture {
    final Accounts table;
    final BalanceUpdates updates;
    final int[] lookups;

    private final Case key;
    private final boolean looksUp;
    private final int[] balances;

    HotFixture(Case key) {
        this.key = key;
        updates = HotSuite.updates(key);
        balances = updates.balances();
        lookups = new Random(2008)
                .ints(updates.count(), 1, HotSuite.rows(key) + 1)
                .toArray();
        looksUp = key.op().equals("lookup");
        table = HotSuite.load(key);
        if (looksUp) {
            updates.applyTo(table);
        }
    }

    @Override
    public int steps() {
        return looksUp ? updates.count() : 1;
    }

    /** One step is all updates with their vacuum, so that no turn can miss its share of that. */
    @Override
    public long operations(int step) {
        return looksUp ? 1 : updates.count();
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
