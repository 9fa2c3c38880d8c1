package pagedyno.bench.codec;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.annotations.Param;
import pagedyno.codec.BlockCodec;
import pagedyno.harness.result.Case;
import pagedyno.harness.suite.Implementation;
import pagedyno.harness.suite.Suite;
import pagedyno.harness.suite.row.Fixture;
import pagedyno.harness.suite.row.RowBenchmark;
import pagedyno.input.corpus.Block;
import pagedyno.peer.users.UsersCodec;

/** How fast does a codec compress a page, and restore it? Each call takes the next page of a shuffled sample. */
@SuppressWarnings("NullAway.Init") // Opening sets the fields.
public class CodecBenchmark extends RowBenchmark<Block> {
    @Param({"page-fast", "lz4-pure", "lz4-native"})
    public String impl;

    @Param("builtin")
    public String workload;

    @Param("1")
    public String blocks;

    @Param("remove")
    public String hole;

    @Param("heap")
    public String memory;

    private BlockCodec codec;
    private CodecFixture pages;

    /** With {@code memory=native}, the same pages outside the heap. */
    private @Nullable NativeFixture offHeap;

    @Benchmark
    @CompilerControl(CompilerControl.Mode.DONT_INLINE)
    public int compress() {
        int step = nextStep();
        if (offHeap != null) {
            return codec.compress(offHeap.sources[step], offHeap.targets[step]);
        }
        byte[] page = pages.raw[step];
        return codec.compress(page, 0, page.length, pages.target, 0);
    }

    @Benchmark
    @CompilerControl(CompilerControl.Mode.DONT_INLINE)
    public int decompress() {
        int step = nextStep();
        if (offHeap != null) {
            codec.decompress(offHeap.sources[step], offHeap.targets[step]);
            return step;
        }
        byte[] block = pages.compressed[step];
        codec.decompress(block, 0, block.length, pages.target, 0, pages.rawLengths[step]);
        return pages.target[0];
    }

    @Override
    protected Fixture open(Case row, List<Block> sample) {
        Implementation<BlockCodec> entry = CodecCatalogue.get(row.impl());
        BlockCodec made = entry.create();
        codec = made instanceof UsersCodec checked ? checked.inPlace() : made;
        boolean compresses = row.op().equals(CodecCatalogue.COMPRESS);
        offHeap = CodecCatalogue.isOffHeap(row) ? new NativeFixture(entry, compresses, sample) : null;
        pages = offHeap == null ? new CodecFixture(entry, compresses, sample) : offHeap;
        return pages;
    }

    @Override
    protected Suite suite() {
        return new CodecSuite();
    }
}
