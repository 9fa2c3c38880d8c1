package pagedyno.bench.delta;

import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.annotations.Param;
import pagedyno.delta.DeltaCodec;
import pagedyno.harness.result.Case;
import pagedyno.harness.suite.Suite;
import pagedyno.harness.suite.row.Fixture;
import pagedyno.harness.suite.row.RowBenchmark;
import pagedyno.input.corpus.Block;

/** What does it cost to encode an UPDATE against the old tuple, and to restore it? */
@SuppressWarnings("NullAway.Init") // Opening sets the fields.
public class DeltaBenchmark extends RowBenchmark<Block> {
    @Param({"delta-mask", "delta-lz", "delta-prefix"})
    public String impl;

    @Param("hundred-tiny-half")
    public String workload;

    @Param("0")
    public String minRow;

    @Param("own")
    public String minSaving;

    @Param("256")
    public String rowLength;

    private DeltaPolicy policy;
    private DeltaFixture updates;

    @Benchmark
    @CompilerControl(CompilerControl.Mode.DONT_INLINE)
    public int encode() {
        DeltaFixture.Update update = updates.all[nextStep()];
        return policy.tries(update.updated())
                ? policy.codec.encode(update.old(), update.updated(), policy.delta, 0, policy.limit(update.updated()))
                : DeltaCodec.REFUSED;
    }

    @Benchmark
    @CompilerControl(CompilerControl.Mode.DONT_INLINE)
    public int decode() {
        DeltaFixture.Update update = updates.all[nextStep()];
        policy.codec.decode(update.old(), update.delta(), 0, update.delta().length, update.restored());
        return update.restored().bytes()[0];
    }

    @Override
    protected Fixture open(Case row, List<Block> sample) {
        policy = new DeltaPolicy(row);
        updates = new DeltaFixture(policy, row.op().equals("encode"), sample);
        return updates;
    }

    @Override
    protected Suite suite() {
        return new DeltaSuite();
    }
}
