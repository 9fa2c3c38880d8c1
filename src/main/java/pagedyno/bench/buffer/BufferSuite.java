package pagedyno.bench.buffer;

import static pagedyno.harness.suite.Choice.Level.OFF;
import static pagedyno.harness.suite.Choice.Level.QUICK;
import static pagedyno.harness.suite.Choice.Level.TIMED;

import java.nio.file.Path;
import java.util.List;
import me.tongfei.progressbar.ProgressBar;
import pagedyno.bench.ProductSuite;
import pagedyno.buffer.BufferPool;
import pagedyno.buffer.DropStrategy;
import pagedyno.buffer.ListDrop;
import pagedyno.buffer.LookupDrop;
import pagedyno.buffer.ScanDrop;
import pagedyno.buffer.ThresholdDrop;
import pagedyno.buffer.VectorDrop;
import pagedyno.harness.host.Machine;
import pagedyno.harness.host.Progress;
import pagedyno.harness.report.Rows;
import pagedyno.harness.result.Binding;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.NumberText;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.RowBuilder;
import pagedyno.harness.suite.Catalogue;
import pagedyno.harness.suite.Choice;
import pagedyno.harness.suite.Counts;
import pagedyno.harness.suite.Implementation;
import pagedyno.harness.suite.Parameter;
import pagedyno.harness.suite.Selection;
import pagedyno.harness.suite.row.Fixture;
import pagedyno.harness.suite.row.JmhStub;
import pagedyno.kernel.bytes.Kernels;
import pagedyno.kernel.page.Pages;
import pagedyno.peer.NativeScan;

/** How long does dropping a relation's buffers take, and what does each design add to every replacement? */
public final class BufferSuite extends ProductSuite<DropStrategy.Factory> {
    static final String DROP = "drop";
    static final String THRESHOLD = "threshold";
    static final String SCAN = "drop-scan";

    private static final String NATIVE = "drop-scan-native";
    private static final String SIZE = "sharedBuffers";

    enum Work implements Implementation.Trait {
        SCANS_DESCRIPTORS,
        SCANS_FINGERPRINTS,
        /** It says nothing about where lookups should give way to a scan. */
        NOT_SWEPT
    }

    static final Catalogue<DropStrategy.Factory> CATALOGUE = new Catalogue<>(
            "buffer",
            "Dropping a relation's buffers from a real buffer table.",
            List.of(
                    java(SCAN, "every descriptor, as before 14", ScanDrop::new).with(Work.SCANS_DESCRIPTORS),
                    java("drop-lookup", "one probe for each block", LookupDrop::new),
                    java("drop-threshold", "14's rule: look up below NBuffers/32", ThresholdDrop::new),
                    java("drop-dlist", "a list for each relation, the first proposal", ListDrop::new)
                            .with(Work.NOT_SWEPT),
                    Implementation.<DropStrategy.Factory>java(
                                    "drop-vector", "a vector scan of 16-bit fingerprints", () -> {
                                        var _ = Kernels.vector(); // Shows at once where vectors are missing.
                                        return VectorDrop::new;
                                    })
                            .against(NATIVE)
                            .with(new Implementation.Paths(_ -> Kernels.vector().path()))
                            .with(Work.SCANS_FINGERPRINTS),
                    Implementation.<DropStrategy.Factory>of(
                                    NATIVE, QUICK, Binding.JNA, "the scan in our own C", NativeScan::new)
                            .with(Implementation.Origin.OUR_C)
                            .with(Work.SCANS_DESCRIPTORS)
                            .with(Work.NOT_SWEPT)),
            Choice.firstOf(DROP, "replace"),
            Choice.firstOf("vacuum", "truncate", "batch", THRESHOLD),
            parameters());

    private static List<Parameter> parameters() {
        List<Choice> sizes = List.of(
                new Choice("128MB", TIMED),
                new Choice("1GB", QUICK),
                new Choice("20GB", TIMED),
                new Choice("100GB", OFF));
        List<Choice> batches = Choice.of(QUICK, "20", "100");
        List<Choice> shares = Choice.of(QUICK, "512", "256", "128", "64", "32", "16", "8");
        return List.of(
                Parameter.size(SIZE, "shared_buffers", "128MB", "8TB", sizes),
                Parameter.oneOf(
                                "cache",
                                "whether CPU caches are flushed before each drop",
                                Choice.firstOf("warm", "cold"))
                        .onlyFor((op, _) -> op.equals(DROP)),
                Parameter.number("batchSize", "relations in one scan, for batch", 2, DropFixture.RELATIONS, batches)
                        .onlyFor((op, workload) -> op.equals(DROP) && workload.equals("batch")),
                Parameter.number("share", "the relation has NBuffers/share blocks, for threshold", 2, 4096, shares)
                        .onlyFor((op, workload) -> op.equals(DROP) && workload.equals(THRESHOLD)),
                Parameter.number(
                                "threads",
                                "threads that replace at once, for replace",
                                1,
                                2,
                                Choice.of(QUICK, "1", "2"))
                        .onlyFor((op, _) -> !op.equals(DROP)));
    }

    private static Implementation<DropStrategy.Factory> java(
            String name, String description, DropStrategy.Factory factory) {
        return Implementation.java(name, description, () -> factory).against(NATIVE);
    }

    public BufferSuite() {
        super(() -> CATALOGUE, () -> new BufferScanBenchmark(), () -> new BufferView());
    }

    @Override
    public boolean takesInput() {
        return false;
    }

    /** Keeps the sweeps to a few minutes. Replacing is the same in every workload, so it runs in the first alone. */
    @Override
    public boolean includes(Case key, Selection selection) {
        String firstWorkload = selection.workloads().stream()
                .findFirst()
                .filter(name -> !name.equals("all"))
                .orElse("vacuum");
        boolean sweeps = !key.op().equals(DROP)
                || key.workload().equals(THRESHOLD)
                || key.workload().equals("batch");
        return (key.op().equals(DROP) || key.workload().equals(firstWorkload))
                && (!sweeps
                        || selection.params().containsKey(SIZE)
                        || key.param(SIZE).equals("1GB"))
                && (!key.params().containsKey("share")
                        || !selection.impls().isEmpty()
                        || !implementation(key.impl()).has(Work.NOT_SWEPT));
    }

    static int buffers(Case key) {
        return (int) (NumberText.parseBytes(key.param(SIZE)) / Pages.SIZE);
    }

    @Override
    public void checkFeasible(Case key) {
        long needed = BufferPool.bytes(buffers(key)) + (1L << 29);
        // The fingerprints lie on the fork's heap.
        long available = Math.min(Machine.availableBytes(), BufferPool.bytes(1 << 27));
        if (needed > available) {
            throw new Failure(SIZE + "=" + key.param(SIZE) + " needs " + NumberText.bytes((double) needed)
                    + " of memory, and only " + NumberText.bytes((double) available) + " can be used here");
        }
    }

    @Override
    public long memoryBytes(Case key) {
        return BufferPool.bytes(buffers(key))
                + ("cold".equals(key.params().get("cache")) ? DropFixture.FLUSH_BYTES : 0);
    }

    @Override
    public Counts count(Case data, List<String> impls, List<Path> inputs, Progress progress) {
        Counts counts = new Counts();
        counts.putForAll(BufferMetric.BUFFERS, buffers(data));
        try (ProgressBar bar = progress.steps("verifying", impls.size())) {
            for (String impl : impls) {
                JmhStub stub = new JmhStub(this, data.withImpl(impl), List.of(), List.of());
                try (Fixture verified = stub.row().fixture()) {
                    if (verified instanceof DropFixture drops) {
                        counts.put(impl, BufferMetric.BUFFERS_PER_DROP, drops.buffersPerDrop());
                        counts.put(impl, BufferMetric.DROPS_PER_PASS, drops.dropsInPass());
                    }
                }
                bar.step();
            }
        }
        return counts;
    }

    static BufferPool pool(Case key) {
        return new BufferPool(buffers(key), CATALOGUE.get(key.impl()).create());
    }

    @Override
    public void derive(Row row, List<Row> all, RowBuilder builder) {
        if (!row.op().equals(DROP)) {
            builder.metric(
                    BufferMetric.ADDED_NANOS,
                    row.cpuNanos() - Rows.cpuNanos(all, row.key().withImpl(SCAN)));
        } else if (!row.workload().equals(THRESHOLD)) {
            boolean scaled = row.metric(BufferMetric.DROPS_PER_PASS) < DropFixture.RELATIONS;
            builder.metric(
                    scaled ? BufferMetric.SCALED_SECONDS_FOR_1000 : BufferMetric.SECONDS_FOR_1000,
                    row.cpuNanos() / 1e6);
        }
    }
}
