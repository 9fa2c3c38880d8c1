package pagedyno.postgres.live;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Lists;
import pagedyno.harness.suite.Choice;
import pagedyno.harness.suite.Parameter;
import pagedyno.hot.Accounts;
import pagedyno.hot.BalanceUpdates;
import pagedyno.hot.Design;

/** The 2007 test of heap-only tuples: updates of a balance, with and without an index on it. */
final class HotExperiment extends Experiment {
    /** The model's pages lie on the Java heap, twice. */
    private static final int MAX_MODELLED_SCALE = 8;

    private static final String UPDATE = """
            \\set aid random(1, ACCOUNTS)
            \\set delta random(-5000, 5000)
            UPDATE pgbench_accounts SET abalance = abalance + :delta WHERE aid = :aid;
            """;

    /** The workload of 2007: pgbench's standard transaction. The other updates one account, as the model does. */
    private static final String STANDARD = "standard";

    private static final String STATISTICS = " FROM pg_stat_user_tables WHERE relname = 'pgbench_accounts'";

    HotExperiment() {
        super("hot", "HOT updates on and off, with and without an index on abalance, beside the hot suite's model.");
    }

    @Override
    public List<Choice> workloads() {
        return Choice.of(Choice.Level.QUICK, "pgbench", STANDARD);
    }

    private static boolean isStandard(Case variant) {
        return variant.workload().equals(STANDARD);
    }

    /** Each parameter has other defaults in the two workloads. */
    private static List<Parameter> either(Parameter single, Parameter standard) {
        return List.of(
                single.onlyFor((_, workload) -> !workload.equals(STANDARD)),
                standard.onlyFor((_, workload) -> workload.equals(STANDARD)));
    }

    private static Parameter fillfactor(String... values) {
        return Parameter.number(
                "fillfactor", "percent of a page that inserts fill", 50, 100, Choice.of(Choice.Level.QUICK, values));
    }

    @Override
    public List<Parameter> parameters(boolean quick) {
        return Lists.concat(
                List.of(Parameter.oneOf(
                        "indexed", "whether abalance has an index", Choice.of(Choice.Level.QUICK, "false", "true"))),
                either(fillfactor("100", "90"), fillfactor("100")),
                either(Pgbench.scale(quick ? "1" : "2"), Pgbench.scale(quick ? "1" : "10")),
                either(Pgbench.transactions(quick ? "10000" : "50000"), Pgbench.transactions(quick ? "2000" : "10000")),
                either(Pgbench.clients("1"), Pgbench.clients("1", "10")),
                either(
                        Parameter.oneOf("hot", "whether updates may be HOT", Choice.firstOf("on", "off")),
                        Parameter.oneOf(
                                "hot", "whether updates may be HOT", Choice.of(Choice.Level.QUICK, "off", "on"))));
    }

    @Override
    List<String> variants(String workload, Map<String, String> params) {
        return List.of(("true".equals(params.get("indexed")) ? "indexed-" : "unindexed-")
                + (workload.equals(STANDARD) ? "tpcb" + params.get("clients") : params.get("fillfactor"))
                + ("off".equals(params.get("hot")) ? "-nohot" : ""));
    }

    /** In the table of 2007, a variant is set against the same one without HOT. */
    @Override
    String group(Case variant) {
        return isStandard(variant) ? variant.withParam("hot", "").params().toString() : "";
    }

    @Override
    Map<String, String> defaults() {
        return Map.of("fsync", "off", "checkpoint_timeout", "1d", "max_wal_size", "12GB");
    }

    @Override
    long diskBytes(Case variant) {
        return Pgbench.diskBytes(variant) / 2;
    }

    @Override
    String baseKey(Case variant) {
        return Lists.joined(List.of("indexed", "fillfactor", "scale", "hot"), variant::param);
    }

    @Override
    void load(Server server, Case variant) {
        Pgbench.initialize(server, "--scale=" + variant.param("scale"), "--fillfactor=" + variant.param("fillfactor"));
        if (variant.param("indexed").equals("true")) {
            var _ = server.sql("CREATE INDEX ON pgbench_accounts (abalance)");
        }
        // Such an index holds no entries, yet no update that changes its column can be HOT.
        // Both sides pay for the same indexes. With HOT on they lie on a column that never changes.
        Map.of("pgbench_accounts", "abalance", "pgbench_tellers", "tbalance", "pgbench_branches", "bbalance")
                .forEach((table, balance) -> server.sql("CREATE INDEX ON %s (%s) WHERE false"
                        .formatted(table, variant.param("hot").equals("on") ? "bid" : balance)));
    }

    @Override
    Trial run(Cluster base, Case variant, Map<String, String> settings) {
        Map<String, String> counting = new HashMap<>(settings);
        counting.put("track_counts", "on");
        try (Server server = base.copy("trial").start(counting)) {
            String script = server.scriptFile(UPDATE.replace("ACCOUNTS", String.valueOf(rows(variant))));
            long before = pages(server, "pg_relation_size") + pages(server, "pg_indexes_size") - 1;
            List<String> options = isStandard(variant) ? List.of() : List.of("--file=" + script);
            Trial trial = Pgbench.run(server, variant.number("clients"), variant.number("transactions"), options);
            // A backend publishes its counts as it exits.
            server.awaitTrue("SELECT n_tup_upd >= " + trial.operations() + STATISTICS);
            long hot = server.number("SELECT n_tup_hot_upd" + STATISTICS);
            long heap = pages(server, "pg_relation_size");
            // The empty index has its metapage, which the model lacks.
            long index = pages(server, "pg_indexes_size") - 1;
            return trial.with(LiveMetric.HOT_UPDATES, (double) hot)
                    .with(LiveMetric.HOT_PERCENT, 100.0 * (double) hot / (double) trial.operations())
                    .with(LiveMetric.HEAP_PAGES, (double) heap)
                    .with(LiveMetric.INDEX_PAGES, (double) index)
                    .with(LiveMetric.NEW_PAGES, (double) (heap + index - before));
        }
    }

    private static long pages(Server server, String function) {
        return server.number("SELECT " + function + "('pgbench_accounts') / 8192");
    }

    private static int rows(Case variant) {
        return variant.number("scale") * Pgbench.ACCOUNTS_PER_SCALE;
    }

    @Override
    Map<LiveMetric, Number> predict(Case variant) {
        if (isStandard(variant)
                || variant.number("scale") > MAX_MODELLED_SCALE
                || variant.number("transactions") > 1_000_000) {
            return Map.of();
        }
        Design design = variant.param("hot").equals("on") ? Design.HOT : Design.NO_HOT;
        boolean isIndexed = variant.param("indexed").equals("true");
        Accounts table = new Accounts(rows(variant), variant.number("fillfactor"), isIndexed, design);
        BalanceUpdates.Outcome model =
                new BalanceUpdates(rows(variant), variant.number("transactions"), false).measure(table);
        return new EnumMap<>(Map.of(
                LiveMetric.PREDICTED_WAL_BYTES,
                model.walBytes(),
                LiveMetric.PREDICTED_HOT_UPDATES,
                model.hotUpdates(),
                LiveMetric.PREDICTED_HEAP_PAGES,
                model.heapPages(),
                LiveMetric.PREDICTED_INDEX_PAGES,
                model.indexPages()));
    }
}
