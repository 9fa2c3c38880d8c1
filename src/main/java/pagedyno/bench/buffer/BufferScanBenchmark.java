package pagedyno.bench.buffer;

import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.annotations.Param;
import pagedyno.buffer.BufferPool;
import pagedyno.harness.result.Case;
import pagedyno.harness.suite.Suite;
import pagedyno.harness.suite.row.Fixture;
import pagedyno.harness.suite.row.Refill;
import pagedyno.harness.suite.row.RowBenchmark;

/** How long does it take to drop a relation's buffers from a full pool, and to replace one buffer? */
@SuppressWarnings("NullAway.Init") // Opening sets the fields.
public class BufferScanBenchmark extends RowBenchmark<Void> {
    @Param({"drop-scan", "drop-vector", "drop-scan-native"})
    public String impl;

    @Param("vacuum")
    public String workload;

    @Param("1GB")
    public String sharedBuffers;

    @Param("warm")
    public String cache;

    @Param("20")
    public String batchSize;

    @Param("32")
    public String share;

    @Param("1")
    public String threads;

    private BufferPool pool;
    private DropFixture drops;
    private ReplaceFixture blocks;

    @Benchmark
    @CompilerControl(CompilerControl.Mode.DONT_INLINE)
    public int drop(Refill refill) {
        int step = nextStep();
        pool.drop(drops.batch(step));
        return step;
    }

    @Benchmark
    @CompilerControl(CompilerControl.Mode.DONT_INLINE)
    public long replace() {
        long block = blocks.next();
        pool.load(ReplaceFixture.SPACE, ReplaceFixture.file(block), ReplaceFixture.number(block));
        return block;
    }

    @Override
    protected Fixture open(Case row, List<Void> sample) {
        pool = BufferSuite.pool(row);
        if (row.op().equals(BufferSuite.DROP)) {
            drops = new DropFixture(row, pool);
            return drops;
        }
        blocks = new ReplaceFixture(row, pool);
        return blocks;
    }

    @Override
    protected Suite suite() {
        return new BufferSuite();
    }
}
