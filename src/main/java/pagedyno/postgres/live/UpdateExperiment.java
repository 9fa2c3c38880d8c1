package pagedyno.postgres.live;

import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import pagedyno.bench.delta.DeltaCatalogue;
import pagedyno.bench.delta.DeltaPolicy;
import pagedyno.delta.TupleBody;
import pagedyno.harness.result.Case;
import pagedyno.harness.suite.Choice;
import pagedyno.harness.suite.Parameter;
import pagedyno.input.corpus.Updates;
import pagedyno.kernel.page.Pages;

/** The five whole-table updates of December 2013. */
final class UpdateExperiment extends Experiment {
    /** The encoder whose WAL each of these metrics models. */
    static final Map<LiveMetric, String> MODELLED = new EnumMap<>(Map.of(
            LiveMetric.WAL_BYTES_WITH_DELTA_NONE,
            DeltaCatalogue.NONE,
            LiveMetric.WAL_BYTES_WITH_DELTA_LZ,
            DeltaCatalogue.LZ,
            LiveMetric.WAL_BYTES_WITH_DELTA_RABIN,
            DeltaCatalogue.RABIN,
            LiveMetric.WAL_BYTES_WITH_DELTA_MASK,
            DeltaCatalogue.MASK));

    private static final int FILLFACTOR = 50;

    UpdateExperiment() {
        super("update", "The five UPDATE workloads of 2013, beside what each delta encoder would write.");
    }

    @Override
    public List<Choice> workloads() {
        return Choice.of(Choice.Level.QUICK, Updates.OF_2013);
    }

    @Override
    public List<Parameter> parameters(boolean quick) {
        List<Choice> rows = Choice.firstOf(quick ? "40000" : "200000");
        return List.of(
                Parameter.number("rows", "in a table; ten-tiny-all has five times as many", 1, 100_000_000, rows));
    }

    @Override
    List<String> variants(String workload, Map<String, String> params) {
        return List.of(workload);
    }

    @Override
    String group(Case variant) {
        return variant.param("rows");
    }

    @Override
    Map<String, String> defaults() {
        return Map.of(
                "synchronous_commit",
                "off",
                "checkpoint_timeout",
                "25min",
                "max_wal_size",
                "12GB",
                "wal_buffers",
                "16MB");
    }

    private static int rows(Case variant) {
        return variant.number("rows") * (Updates.flagCount(variant.workload()) == 10 ? 5 : 1);
    }

    @Override
    long diskBytes(Case variant) {
        return 1800L * variant.number("rows");
    }

    @Override
    String baseKey(Case variant) {
        return Updates.flagCount(variant.workload()) + " " + rows(variant);
    }

    @Override
    void load(Server server, Case variant) {
        String flags = IntStream.rangeClosed(1, Updates.flagCount(variant.workload()))
                .mapToObj(column -> ", c" + column + " bool DEFAULT true")
                .collect(Collectors.joining());
        var _ = server.sql(
                "CREATE TABLE tiny (id int4" + flags + ") WITH (fillfactor = " + FILLFACTOR + ")",
                "INSERT INTO tiny SELECT generate_series(1, " + rows(variant) + ")");
    }

    @Override
    Trial run(Cluster base, Case variant, Map<String, String> settings) {
        String value = variant.workload().endsWith("nulled") ? "NULL" : "false";
        String update = Updates.changedFlags(variant.workload())
                .mapToObj(column -> "c" + column + " = " + value)
                .collect(Collectors.joining(", ", "UPDATE tiny SET ", ";\n"));
        try (Server server = base.copy("trial").start(settings)) {
            Trial trial = Pgbench.run(server, 1, 1, List.of("--file=" + server.scriptFile(update)));
            return new Trial(rows(variant), trial.figures())
                    .with(LiveMetric.WAL_BYTES_PER_OP, trial.figure(LiveMetric.WAL_BYTES) / rows(variant));
        }
    }

    @Override
    Map<LiveMetric, Number> predict(Case variant) {
        Map<LiveMetric, Number> figures = new LinkedHashMap<>();
        figures.put(LiveMetric.PREDICTED_WAL_BYTES, walBytes(variant, DeltaCatalogue.PREFIX));
        MODELLED.forEach((metric, encoder) -> figures.put(metric, walBytes(variant, encoder)));
        return figures;
    }

    /** A page's first update logs its image, which no delta shrinks; each other one logs a record of its own. */
    private static long walBytes(Case variant, String encoder) {
        DeltaPolicy policy = new DeltaPolicy(encoder);
        DoubleSummaryStatistics bytesPerRow = new DoubleSummaryStatistics();
        Updates.generate(variant.workload(), 0, (old, updated) -> {
            TupleBody body = TupleBody.of(updated);
            int record = Pages.align(DeltaPolicy.RECORD_HEADERS
                    + DeltaPolicy.logged(
                            policy.encodeVerified(TupleBody.of(old), body, "an update of the workload"), body));
            int item = Pages.align(old.length) + 4;
            int rowsInPage = (Pages.SIZE * FILLFACTOR / 100 - Pages.HEADER) / item;
            int imaged = Pages.align(
                    DeltaPolicy.RECORD_HEADERS + Pages.HEADER + rowsInPage * item + Pages.align(updated.length) + 4);
            bytesPerRow.accept((imaged + (rowsInPage - 1.0) * record) / rowsInPage);
        });
        return Math.round(bytesPerRow.getAverage() * rows(variant) * Pages.SIZE / (Pages.SIZE - 24));
    }
}
