package pagedyno.bench.hot;

import static pagedyno.harness.suite.Choice.Level.QUICK;
import static pagedyno.harness.suite.Choice.Level.TIMED;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import pagedyno.bench.ProductSuite;
import pagedyno.harness.host.Progress;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Lists;
import pagedyno.harness.suite.Catalogue;
import pagedyno.harness.suite.Choice;
import pagedyno.harness.suite.Counts;
import pagedyno.harness.suite.Implementation;
import pagedyno.harness.suite.Parameter;
import pagedyno.harness.suite.Selection;
import pagedyno.hot.Accounts;
import pagedyno.hot.Activity;
import pagedyno.hot.BalanceUpdates;
import pagedyno.hot.Design;

/** What do heap-only tuples and pruning gain, and what do they cost where they cannot help? */
public final class HotSuite extends ProductSuite<Design> {
    static final String UPDATE = "update";
    static final String ON = "hot-on";
    static final String OFF = "hot-off";
    static final String OF_2007 = "hot-2007";

    /** The workload of the 2007 thread: pgbench's own transaction, at scale 10. */
    static final String STANDARD = "standard";

    private static final int SAMPLED_PASSES = 3;

    static final Catalogue<Design> CATALOGUE = new Catalogue<>(
            "hot",
            "Heap-only tuples against a heap without them, on pgbench's tables.",
            List.of(
                    Implementation.java(ON, "today's PostgreSQL, with heap-only tuples", () -> Design.HOT)
                            .against(OFF, OF_2007),
                    Implementation.java(OFF, "the same without them; it still prunes", () -> Design.NO_HOT),
                    Implementation.java(
                            OF_2007, "PostgreSQL in 2007: no pruning, and the older B-tree", () -> Design.OF_2007)),
            Choice.of(QUICK, UPDATE, "lookup"),
            Lists.concat(Choice.of(QUICK, "pgbench"), Choice.of(TIMED, STANDARD)),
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
        return 400L * rows(key);
    }

    /**
     * Keeps a default run to three minutes. Unless the user chooses, what stands for 2007 has the one setting that gave the thread
     * its result, and lookups have one fillfactor.
     */
    @Override
    public boolean includes(Case key, Selection selection) {
        BiPredicate<String, String> isOrChosen = (name, usual) ->
                key.param(name).equals(usual) || selection.params().containsKey(name);
        boolean updatesOrChosen = key.op().equals(UPDATE) || !selection.ops().isEmpty();
        if (isStandard(key) || (key.impl().equals(OF_2007) && selection.impls().isEmpty())) {
            return updatesOrChosen && isOrChosen.test("indexed", "false") && isOrChosen.test("fillfactor", "100");
        }
        return updatesOrChosen || isOrChosen.test("fillfactor", "100");
    }

    static boolean isStandard(Case key) {
        return key.workload().equals(STANDARD);
    }

    static int rows(Case key) {
        return isStandard(key) ? 1_000_000 : 200_000;
    }

    static BalanceUpdates updates(Case key) {
        return new BalanceUpdates(rows(key), isStandard(key) ? 10_000 : 50_000, isStandard(key));
    }

    static Accounts load(Case key) {
        Design design = CATALOGUE.get(key.impl()).create();
        Accounts table = new Accounts(
                rows(key), key.number("fillfactor"), key.param("indexed").equals("true"), design);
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
        BalanceUpdates updates = updates(data);
        for (String impl : impls) {
            Accounts table = load(data.withImpl(impl));
            BalanceUpdates.Outcome outcome = updates.measure(table);
            counts.put(impl, HotMetric.UPDATES, updates.count());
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
