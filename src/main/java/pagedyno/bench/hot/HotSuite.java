package pagedyno.bench.hot;

import static pagedyno.harness.Choice.Level.QUICK;
import static pagedyno.harness.Choice.Level.TIMED;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import pagedyno.bench.ProductSuite;
import pagedyno.harness.Catalogue;
import pagedyno.harness.Choice;
import pagedyno.harness.Counts;
import pagedyno.harness.Implementation;
import pagedyno.harness.Parameter;
import pagedyno.harness.host.Progress;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Lists;
import pagedyno.hot.Accounts;
import pagedyno.hot.Activity;
import pagedyno.hot.BalanceUpdates;

/** What do heap-only tuples and pruning gain, and what do they cost where they cannot help? */
public final class HotSuite extends ProductSuite<Boolean> {
    static final int ROWS = 200_000;
    static final int UPDATES = 50_000;
    static final String UPDATE = "update";
    private static final int SAMPLED_PASSES = 3;

    /** An implementation is whether the heap uses HOT. */
    static final Catalogue<Boolean> CATALOGUE = new Catalogue<>(
            "hot",
            "Heap-only tuples against a heap without them, on pgbench's accounts.",
            List.of(
                    Implementation.java("hot-on", "chains, and pruning on access", () -> true)
                            .against("hot-off"),
                    Implementation.java("hot-off", "neither, as in 2007", () -> false)),
            Choice.of(QUICK, UPDATE, "lookup"),
            Choice.of(QUICK, "pgbench"),
            List.of(
                    Parameter.oneOf("indexed", "whether abalance has an index", Choice.of(QUICK, "false", "true")),
                    Parameter.number(
                            "fillfactor",
                            "percent of a page that inserts fill",
                            50,
                            100,
                            Lists.concat(Choice.of(QUICK, "100"), Choice.of(TIMED, "90"))),
                    Parameter.oneOf("snapshot", "whether an old snapshot stays open", Choice.firstOf("none", "held"))));

    public HotSuite() {
        super(() -> CATALOGUE, () -> new HotUpdateBenchmark(), () -> new HotView());
    }

    @Override
    public boolean takesInput() {
        return false;
    }

    @Override
    public long memoryBytes(Case key) {
        // The heap and its indexes, as they are and as they were loaded.
        return 400L * ROWS;
    }

    static Accounts load(Case key) {
        Accounts table = new Accounts(
                ROWS,
                key.number("fillfactor"),
                key.param("indexed").equals("true"),
                CATALOGUE.get(key.impl()).create());
        reset(key, table);
        return table;
    }

    static void reset(Case key, Accounts table) {
        table.reset();
        if (key.param("snapshot").equals("held")) {
            table.holdSnapshot();
        }
    }

    @Override
    public Counts count(Case data, List<String> impls, List<Path> inputs, Progress progress) {
        Counts counts = new Counts();
        BalanceUpdates updates = new BalanceUpdates(ROWS, UPDATES);
        for (String impl : impls) {
            Accounts table = load(data.withImpl(impl));
            BalanceUpdates.Outcome outcome = updates.measure(table);
            counts.put(impl, HotMetric.UPDATES, UPDATES);
            counts.put(impl, HotMetric.HEAP_PAGES_BEFORE, outcome.heapPagesBefore());
            counts.put(impl, HotMetric.INDEX_PAGES_BEFORE, outcome.indexPagesBefore());
            counts.put(impl, HotMetric.HOT_UPDATES, outcome.hotUpdates());
            counts.put(impl, HotMetric.HEAP_PAGES, outcome.heapPages());
            counts.put(impl, HotMetric.INDEX_PAGES, outcome.indexPages());
            counts.put(impl, HotMetric.MEAN_CHAIN_LENGTH, outcome.meanChainLength());
            counts.put(impl, HotMetric.LONGEST_CHAIN, outcome.longestChain());
            counts.put(impl, HotMetric.WAL_BYTES, outcome.walBytes());
            counts.put(impl, HotMetric.VACUUMED_POINTERS, table.vacuum());
            counts.put(impl, HotMetric.VACUUM_WAL_BYTES, table.walBytes() - outcome.walBytes());
            if (!updates.areAllIn(table)) {
                throw new Failure(impl + " returned a wrong balance");
            }
            if (data.op().equals(UPDATE)) {
                parts(data, table, updates).forEach((part, share) -> counts.put(impl, HotMetric.of(part), 100 * share));
            }
        }
        return counts;
    }

    private static Map<Activity.Part, Double> parts(Case data, Accounts table, BalanceUpdates updates) {
        Runnable passes = () -> {
            for (int pass = 0; pass < SAMPLED_PASSES; pass++) {
                reset(data, table);
                updates.applyTo(table);
                var _ = table.vacuum();
            }
        };
        passes.run(); // For the JIT.
        return table.activity().sample(passes);
    }
}
