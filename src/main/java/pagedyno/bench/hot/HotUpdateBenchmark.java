package pagedyno.bench.hot;

import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.annotations.Param;
import pagedyno.harness.result.Case;
import pagedyno.harness.suite.Suite;
import pagedyno.harness.suite.row.Fixture;
import pagedyno.harness.suite.row.Refill;
import pagedyno.harness.suite.row.RowBenchmark;

/** What do updates of pgbench's accounts and their vacuum cost with and without HOT, and a lookup in the table that they leave? */
@SuppressWarnings("NullAway.Init") // Opening sets the fields.
public class HotUpdateBenchmark extends RowBenchmark<Void> {
    @Param({"hot-on", "hot-off", "hot-2007"})
    public String impl;

    @Param("pgbench")
    public String workload;

    @Param("false")
    public String indexed;

    @Param("100")
    public String fillfactor;

    @Param("none")
    public String snapshot;

    private HotFixture accounts;

    @Benchmark
    @CompilerControl(CompilerControl.Mode.DONT_INLINE)
    public int update(Refill refill) {
        var _ = nextStep();
        accounts.updates.applyTo(accounts.table);
        return accounts.table.vacuum();
    }

    @Benchmark
    @CompilerControl(CompilerControl.Mode.DONT_INLINE)
    public int lookup() {
        return accounts.table.balance(accounts.lookups[nextStep()]);
    }

    @Override
    protected Fixture open(Case row, List<Void> sample) {
        accounts = new HotFixture(row);
        return accounts;
    }

    @Override
    protected Suite suite() {
        return new HotSuite();
    }
}
