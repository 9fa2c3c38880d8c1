package pagedyno.bench.hash;

import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.annotations.Param;
import pagedyno.harness.result.Case;
import pagedyno.harness.suite.Suite;
import pagedyno.harness.suite.row.Fixture;
import pagedyno.harness.suite.row.Refill;
import pagedyno.harness.suite.row.RowBenchmark;
import pagedyno.input.corpus.Block;

/** What does it cost to enter a page into a history table, and to search it? */
@SuppressWarnings("NullAway.Init") // Opening sets the fields.
public class HistoryHashBenchmark extends RowBenchmark<Block> {
    @Param({"hash-pglz", "hash-native"})
    public String impl;

    @Param("builtin")
    public String workload;

    @Param("13")
    public String bits;

    @Param("clear")
    public String reset;

    private HashFixture pages;

    @Benchmark
    @CompilerControl(CompilerControl.Mode.DONT_INLINE)
    public int insert() {
        int step = nextStep();
        pages.finders[0].insert(pages.blocks[step]);
        return step;
    }

    /** Each finder holds a page that the refill has entered. */
    @Benchmark
    @CompilerControl(CompilerControl.Mode.DONT_INLINE)
    public long match(Refill refill) {
        return pages.finders[nextStep()].match();
    }

    @Override
    protected Fixture open(Case row, List<Block> sample) {
        pages = new HashFixture(row, sample);
        return pages;
    }

    @Override
    protected Suite suite() {
        return new HashSuite();
    }
}
