package pagedyno.live;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import pagedyno.bench.codec.CodecCatalogue;
import pagedyno.report.Chart;
import pagedyno.report.Rows;
import pagedyno.report.SuiteView;
import pagedyno.report.Table;
import pagedyno.result.CommonMetric;
import pagedyno.result.Estimate;
import pagedyno.result.Metric;
import pagedyno.result.NumberText;
import pagedyno.result.Row;
import pagedyno.result.Run;
import pagedyno.result.Verdict;

/** Shows a {@code live} run. */
public final class LiveView implements SuiteView {
    @Override
    public List<Table> tables(Run run) {
        List<Row> compared = Rows.where(run.rows(), row -> row.verdict() != null);
        List<Row> modelled =
                Rows.where(run.rows(), row -> row.metrics().containsKey(LiveMetric.PREDICTED_WAL_BYTES.key()));
        boolean oneStatement = run.rows().getFirst().op().equals("update");
        Table measured = named(run.rows(), run)
                .column("WAL\nMB", row -> spread(row, LiveMetric.WAL_BYTES, 1e-6))
                .column("seconds", row -> spread(row, LiveMetric.SECONDS, 1))
                .column("tps", row -> oneStatement ? "" : spread(row, LiveMetric.TPS, 1))
                .column("latency\nms", row -> oneStatement ? "" : spread(row, LiveMetric.LATENCY_MILLIS, 1))
                .column("p99\nms", row -> oneStatement ? "" : spread(row, LiveMetric.P99_LATENCY_MILLIS, 1))
                .column("server\nCPU s", row -> spread(row, LiveMetric.SERVER_CPU_SECONDS, 1))
                .titled(title(run));
        Table verdicts = named(compared, run)
                .label("against", row -> requireNonNull(row.speedup()).over())
                .label("verdict", row -> String.valueOf(row.verdict()))
                .column("speed", row -> NumberText.ratio(row.speedup()))
                .column("CPU\nchange", row -> NumberText.change(row.metric(LiveMetric.CPU_RATIO) - 1))
                .column("WAL\nchange", row -> NumberText.change(row.metric(LiveMetric.WAL_RATIO) - 1))
                .column("rounds\nto settle", row -> NumberText.count(row.metric(CommonMetric.ROUNDS_TO_SETTLE)))
                .titled("Verdicts, on " + yardstick(run));
        Table.Builder<Row> models = named(modelled, run)
                .column("WAL\nMB", row -> megabytes(row, LiveMetric.WAL_BYTES))
                .column("predicted\nMB", row -> megabytes(row, LiveMetric.PREDICTED_WAL_BYTES))
                .column("error", row -> NumberText.change(row.metric(LiveMetric.PREDICTION_ERROR_PERCENT) / 100));
        UpdateExperiment.MODELLED.forEach(
                (metric, encoder) -> models.column(encoder.replace("-", "-\n"), row -> megabytes(row, metric)));
        models.column("HOT\nshare", row -> NumberText.percent(row.metric(LiveMetric.HOT_PERCENT) / 100))
                .column("HOT\nupdates", row -> NumberText.count(row.metric(LiveMetric.HOT_UPDATES)))
                .column("in the\nmodel", row -> NumberText.count(row.metric(LiveMetric.PREDICTED_HOT_UPDATES)))
                .column("heap\npages", row -> NumberText.count(row.metric(LiveMetric.HEAP_PAGES)))
                .column("in the\nmodel", row -> NumberText.count(row.metric(LiveMetric.PREDICTED_HEAP_PAGES)))
                .column("new\npages", row -> NumberText.count(row.metric(LiveMetric.NEW_PAGES)));
        Table noise = named(run.rows().getFirst().op().equals("pgbench") ? run.rows() : List.of(), run)
                .column("WAL bytes\na transaction", row -> spread(row, LiveMetric.WAL_BYTES_PER_OP, 1))
                .column(
                        "runs a side to see\na change of " + run.details().get("thresholdPercent") + "%",
                        row -> NumberText.count(row.metric(LiveMetric.RUNS_TO_RESOLVE_THRESHOLD)))
                .titled("What a conclusion needs");
        Table foreign = named(Rows.where(run.rows(), row -> row.params().containsKey(ForeignCodec.VIA)), run)
                .label("via", row -> row.key().param(ForeignCodec.VIA))
                .column("of its CPU, s\nin the helper", row -> spread(row, LiveMetric.HELPER_CPU_SECONDS, 1))
                .column("recovery\nseconds", row -> spread(row, LiveMetric.RECOVERY_SECONDS, 1))
                .column("tables after\nthe crash", row -> row.metric(LiveMetric.RECOVERED) == 1 ? "the same" : "differ")
                .titled("Codecs in the place of liblz4; no ordinary server can read this WAL");
        Table unmodelled = named(
                        Rows.where(
                                run.rows(), row -> row.metric(LiveMetric.HOT_PERCENT) >= 0 && !modelled.contains(row)),
                        run)
                .column("HOT\nshare", row -> NumberText.percent(row.metric(LiveMetric.HOT_PERCENT) / 100))
                .column("new\npages", row -> NumberText.count(row.metric(LiveMetric.NEW_PAGES)))
                .titled("Updates of pgbench_accounts");
        return Stream.of(
                        measured,
                        verdicts,
                        foreign,
                        unmodelled,
                        models.titled("The server beside our prediction"),
                        noise)
                .filter(table -> !table.rows().isEmpty())
                .toList();
    }

    private static Table.Builder<Row> named(List<Row> rows, Run run) {
        return new Table.Builder<>(rows).label("variant", row -> name(row, run));
    }

    /** Adds to a variant's name only what that does not already tell. */
    private static String name(Row row, Run run) {
        List<String> words = new ArrayList<>(List.of(row.impl() + (isUnsafe(row) ? " (unsafe)" : "")));
        words.addAll(row.key()
                .distinctionsAmong(run.cases().stream()
                        .filter(key -> key.impl().equals(row.impl()))
                        .toList()));
        if (row.params().containsKey("build")) {
            words.removeIf(word -> word.startsWith("build="));
            words.add(row.key().param("build"));
        }
        return String.join(" ", words);
    }

    private static boolean isUnsafe(Row row) {
        return row.op().equals("fpw") && row.impl().equals(FpwExperiment.UNSAFE);
    }

    private static String title(Run run) {
        Map<String, String> versions = run.environment().libraries();
        return "live " + run.rows().getFirst().op() + " on PostgreSQL " + versions.get("postgres")
                + (versions.containsKey("postgresB") ? " (A) and " + versions.get("postgresB") + " (B)" : "")
                + ", " + NumberText.count((long) run.rows().getFirst().metric(LiveMetric.ROUNDS), "round");
    }

    private static String spread(Row row, Metric metric, double scale) {
        Estimate estimate = row.intervals().get(metric.key());
        return estimate == null
                ? NumberText.NONE
                : estimate.value() == 0
                        ? "0"
                        : NumberText.figure(estimate.value() * scale) + " ~"
                                + NumberText.count(100 * (estimate.high() / estimate.value() - 1)) + "%";
    }

    private static String megabytes(Row row, Metric metric) {
        return NumberText.fixed(row.metric(metric) / 1e6, 2);
    }

    private static String yardstick(Run run) {
        return "seconds".equals(run.details().get("verdictOn")) ? "elapsed time" : "server CPU";
    }

    @Override
    public String legend(Run run) {
        return "~ Half the width of the 95% interval. Speed is the " + yardstick(run)
                + " of the variant that it is set against, over its own,"
                + " for each operation; those intervals hold together at 95%. A change under "
                + run.details().get("thresholdPercent")
                + "% counts as none. Settings: "
                + String.valueOf(run.details().get("settings")).replaceAll("^\\{|}$", "") + ".";
    }

    @Override
    public List<String> findings(Run run) {
        List<String> sentences = new ArrayList<>();
        List<Row> safe = Rows.where(run.rows(), row -> !isUnsafe(row));
        Row least = safe.stream()
                .min(Comparator.comparingDouble(row -> row.metric(LiveMetric.WAL_BYTES_PER_OP)))
                .orElse(null);
        if (least != null && !least.op().equals("drop")) {
            sentences.add(name(least, run) + " writes the least WAL: "
                    + NumberText.bytes(least.metric(LiveMetric.WAL_BYTES_PER_OP))
                    + (least.op().equals("update") ? " a row." : " a transaction."));
        }
        for (Verdict verdict : Verdict.values()) {
            String names = safe.stream()
                    .filter(row -> row.verdict() == verdict)
                    .map(row -> name(row, run) + " ("
                            + NumberText.figure(requireNonNull(row.speedup()).value()) + "x "
                            + row.speedup().over() + ")")
                    .collect(joining(", "));
            if (!names.isEmpty()) {
                sentences.add("By " + yardstick(run) + ", "
                        + (verdict == Verdict.UNSURE ? "too noisy to tell" : verdict) + ": " + names + ".");
            }
        }
        if (safe.size() < run.rows().size()) {
            sentences.add(
                    "off means full_page_writes=off, which risks torn pages after a crash. It is there for scale, and is never advice.");
        }
        Rows.named(safe, CodecCatalogue.COPY)
                .ifPresent(copy -> sentences.add("The socket's own cost, with copy, which compresses nothing: "
                        + NumberText.figure(copy.metric(LiveMetric.HELPER_CPU_SECONDS)) + " s of CPU in the helper"
                        + Rows.named(safe, FpwExperiment.PLAIN)
                                .map(plain -> ", and "
                                        + NumberText.figure(copy.metric(LiveMetric.SERVER_CPU_SECONDS)
                                                - plain.metric(LiveMetric.SERVER_CPU_SECONDS))
                                        + " s more in all than on")
                                .orElse("")
                        + ". Each row behind the socket includes as much."));
        run.rows().stream()
                .mapToDouble(row -> Math.abs(row.metric(LiveMetric.PREDICTION_ERROR_PERCENT)))
                .filter(Double::isFinite)
                .max()
                .ifPresent(error ->
                        sentences.add("Predicted WAL is within " + NumberText.fixed(error, 2) + "% of the server's."));
        return sentences;
    }

    @Override
    public List<Chart> charts(Run run) {
        Chart time = bars(run, "Elapsed time", "seconds", LiveMetric.SECONDS, 1);
        Chart wal = bars(run, "WAL written", "MB", LiveMetric.WAL_BYTES, 1e-6);
        Chart cpu = bars(run, "CPU of all server processes", "seconds", LiveMetric.SERVER_CPU_SECONDS, 1);
        // A run that is judged by CPU is paced, so its rows all take the same time.
        return yardstick(run).contains("CPU") ? List.of(wal, cpu) : List.of(time, wal, cpu);
    }

    private static Chart bars(Run run, String title, String unit, Metric metric, double scale) {
        List<Chart.Point> points = run.rows().stream()
                .map(row -> new Chart.Point(
                        name(row, run),
                        row.metric(metric) * scale,
                        run.rows().indexOf(row),
                        requireNonNull(row.intervals().get(metric.key())).times(scale),
                        List.of()))
                .toList();
        return new Chart(
                title,
                "Shorter is better. Lines are 95% intervals.",
                new Chart.Axis(unit, false),
                null,
                List.of(new Chart.Series("PostgreSQL", Chart.Style.NATIVE, points)));
    }
}
