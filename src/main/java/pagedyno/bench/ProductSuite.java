package pagedyno.bench;

import java.util.List;
import java.util.function.Supplier;
import pagedyno.harness.report.SuiteView;
import pagedyno.harness.suite.Catalogue;
import pagedyno.harness.suite.Layout;
import pagedyno.harness.suite.Suite;
import pagedyno.harness.suite.row.RowBenchmark;

/** A suite of this product. */
public abstract class ProductSuite<T> implements Suite {
    private final Supplier<Catalogue<T>> catalogue;
    private final Supplier<RowBenchmark<?>> benchmarks;
    private final Supplier<SuiteView> views;

    /** None is asked yet: making a suite must not link measured code, which a revision may lack. */
    protected ProductSuite(
            Supplier<Catalogue<T>> catalogue, Supplier<RowBenchmark<?>> benchmarks, Supplier<SuiteView> views) {
        this.catalogue = catalogue;
        this.benchmarks = benchmarks;
        this.views = views;
    }

    @Override
    public final Catalogue<T> catalogue() {
        return catalogue.get();
    }

    @Override
    public final RowBenchmark<?> benchmark() {
        return benchmarks.get();
    }

    @Override
    public final SuiteView view() {
        return views.get();
    }

    @Override
    public final Layout layout() {
        return new Layout(
                "pagedyno.",
                List.of("pagedyno.harness.", "pagedyno.input."),
                List.of("pagedyno.bench.", "pagedyno.peer."),
                List.of("pagedyno.kernel.bytes.", "pagedyno.kernel.page.", "pagedyno.chunk.cut."),
                List.of("io.airlift."),
                List.of("pagedyno.kernel.bytes.LittleEndian"),
                List.of(
                        "pagedyno/bench/codec/CodecFixture.*",
                        "pagedyno/bench/codec/GuardedSlice.*",
                        "pagedyno/bench/codec/RoundTrip.*"));
    }
}
