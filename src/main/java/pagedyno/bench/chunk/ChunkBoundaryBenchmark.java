package pagedyno.bench.chunk;

import java.util.List;
import java.util.function.ToLongFunction;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.annotations.Param;
import pagedyno.harness.result.Case;
import pagedyno.harness.suite.Suite;
import pagedyno.harness.suite.row.Fixture;
import pagedyno.harness.suite.row.RowBenchmark;
import pagedyno.input.corpus.Block;

/** How fast does a chunker find the boundaries in a buffer of up to 4 MB? */
@SuppressWarnings("NullAway.Init") // Opening sets the fields.
public class ChunkBoundaryBenchmark extends RowBenchmark<Block> {
    @Param({"chunk-ram-vector", "chunk-ram-native", "chunk-fastcdc", "chunk-fastcdc-native"})
    public String impl;

    @Param("pages")
    public String workload;

    @Param("8192")
    public String meanSize;

    @Param("4MB")
    public String dataSize;

    private ToLongFunction<byte[]> scanner;
    private ChunkFixture buffers;

    @Benchmark
    @CompilerControl(CompilerControl.Mode.DONT_INLINE)
    public long scan() {
        return scanner.applyAsLong(buffers.data[nextStep()]);
    }

    @Override
    protected Fixture open(Case row, List<Block> sample) {
        scanner = ChunkSuite.get(row.impl()).create().scanner(row.number("meanSize"));
        buffers = new ChunkFixture(row, scanner, sample);
        return buffers;
    }

    @Override
    protected Suite suite() {
        return new ChunkSuite();
    }
}
