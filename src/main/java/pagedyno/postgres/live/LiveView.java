package pagedyno.postgres.live;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import pagedyno.bench.codec.CodecCatalogue;
import pagedyno.harness.report.Chart;
import pagedyno.harness.report.Figure;
import pagedyno.harness.report.Rows;
import pagedyno.harness.report.SuiteView;
import pagedyno.harness.report.Table;
import pagedyno.harness.result.CommonMetric;
import pagedyno.harness.result.Estimate;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.Metric;
import pagedyno.harness.result.NumberText;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.Run;
import pagedyno.harness.result.Verdict;

/** Shows a {@code live} run. */
public final class LiveView implements SuiteView {
    @Override
    public String subject(Run run) {
        Map<String, String> versions = run.environment().libraries();
        return "The experiment " + run.rows().getFirst().op() + " on PostgreSQL " + versions.get("postgres")
                + (versions.containsKey("postgresB") ? " (A) and " + versions.get("postgresB") + " (B)" : "")
                + ", with "
                + run.details(LiveSummary.class).settings().entrySet().stream()
                        .map(Object::toString)
                        .collect(joining(", "))
                + ".";
    }

    @Override
    public List<Table> tables(Run run) {
        List<Row> modelled =
                Lists.where(run.rows(), row -> row.metrics().containsKey(LiveMetric.PREDICTED_WAL_BYTES.key()));
        String experiment = run.rows().getFirst().op();
        double threshold = run.details(LiveSummary.class).thresholdPercent();
        Figure wal = spread("WAL MB", "what the server wrote, ± its 95% margin", LiveMetric.WAL_BYTES, 1e-6);
        Figure hotShare =
                Figure.percent("HOT\nshare", "updates that needed no new index entry", LiveMetric.HOT_PERCENT);
        Figure newPages = Figure.count("new\npages", "by which the table and its indexes grew", LiveMetric.NEW_PAGES);
        Table.Builder<Row> measured =
                named(run.rows(), run, wal, spread("seconds", "elapsed time", LiveMetric.SECONDS, 1));
        if (!experiment.equals("update")) {
            measured.figures(
                    row -> row,
                    spread("tps", "transactions per second", LiveMetric.TPS, 1),
                    spread("latency\nms", "the mean for a transaction", LiveMetric.LATENCY_MILLIS, 1),
                    spread("p99\nms", "99 of 100 transactions took at most this", LiveMetric.P99_LATENCY_MILLIS, 1));
        }
        measured.figures(row -> row, spread("server\nCPU s", "of all its processes", LiveMetric.SERVER_CPU_SECONDS, 1));
        Table.Builder<Row> verdicts = named(Lists.where(run.rows(), row -> row.verdict() != null), run)
                .label("against", row -> requireNonNull(row.speedup()).over())
                .label(
                        "verdict",
                        "a change under " + threshold + "% counts as none",
                        row -> String.valueOf(row.verdict()))
                .column(
                        "speed",
                        "the other variant's " + yardstick(run)
                                + " over this one's; the intervals hold together at 95%",
                        row -> NumberText.ratio(row.speedup()))
                .number("CPU\nchange", "", LiveMetric.CPU_RATIO, ratio -> NumberText.change(ratio - 1))
                .number("WAL\nchange", "", LiveMetric.WAL_RATIO, ratio -> NumberText.change(ratio - 1))
                .count("rounds\nto settle", "the --rounds that would give a verdict", CommonMetric.ROUNDS_TO_SETTLE);
        Table.Builder<Row> models = named(
                modelled,
                run,
                megabytes("measured\nMB", "the WAL that the server wrote", LiveMetric.WAL_BYTES),
                megabytes("predicted\nMB", "the WAL that our model gives", LiveMetric.PREDICTED_WAL_BYTES),
                Figure.of(
                        "error", "", LiveMetric.PREDICTION_ERROR_PERCENT, percent -> NumberText.change(percent / 100)));
        UpdateExperiment.MODELLED.forEach((metric, encoder) -> models.figures(
                row -> row,
                megabytes(encoder.replace("-", "-\n"), "MB of WAL that our model gives with this encoder", metric)));
        models.figures(row -> row, hotShare)
                .count("HOT\nupdates", "", LiveMetric.HOT_UPDATES)
                .count(
                        "in the\nmodel",
                        "what our model gives for the column to the left",
                        LiveMetric.PREDICTED_HOT_UPDATES)
                .count("heap\npages", "the table's size afterwards", LiveMetric.HEAP_PAGES)
                .count("in the\nmodel", "", LiveMetric.PREDICTED_HEAP_PAGES)
                .figures(row -> row, newPages);
        List<Row> unmodelled =
                Lists.where(run.rows(), row -> row.metric(LiveMetric.HOT_PERCENT) >= 0 && !modelled.contains(row));
        Figure each = spread("WAL bytes", "for one transaction", LiveMetric.WAL_BYTES_PER_OP, 1);
        Table needs = named(experiment.equals("pgbench") ? run.rows() : List.of(), run, each)
                .count(
                        "runs needed",
                        "of each side, to see a change of " + threshold + "%",
                        LiveMetric.RUNS_TO_RESOLVE_THRESHOLD)
                .titled("What a conclusion needs");
        return List.of(
                measured.titled(""),
                verdicts.titled("Verdicts, on " + yardstick(run)),
                foreignCodecs(run),
                named(unmodelled, run, hotShare, newPages).titled("Updates of pgbench_accounts"),
                models.titled("The server beside our prediction"),
                needs);
    }

    private static Table foreignCodecs(Run run) {
        Figure helper = spread(
                "helper\nCPU s",
                "the part of the server's CPU time that the helper used",
                LiveMetric.HELPER_CPU_SECONDS,
                1);
        Figure recovery =
                spread("recovery\nseconds", "to replay this WAL after a crash", LiveMetric.RECOVERY_SECONDS, 1);
        return named(Lists.where(run.rows(), row -> row.params().containsKey(ForeignCodec.VIA)), run)
                .label(
                        "via",
                        "preload: the server calls the C; socket: it asks a helper process",
                        row -> row.key().param(ForeignCodec.VIA))
                .figures(row -> row, helper, recovery)
                .number("tables after\nthe crash", "", LiveMetric.RECOVERED, same -> same == 1 ? "the same" : "differ")
                .titled("Codecs in the place of liblz4; no ordinary server can read this WAL");
    }

    private static Table.Builder<Row> named(List<Row> rows, Run run, Figure... figures) {
        return new Table.Builder<>(rows).label("variant", row -> name(row, run)).figures(row -> row, figures);
    }

    /** Adds to a variant's name only what that does not already tell. */
    private static String name(Row row, Run run) {
        List<String> words = new ArrayList<>(List.of(row.impl() + (isUnsafe(row) ? " (unsafe)" : "")));
        words.addAll(row.key()
                .distinctionsAmong(Lists.where(run.cases(), key -> key.impl().equals(row.impl()))));
        if (row.params().containsKey("build")) {
            words.removeIf(word -> word.startsWith("build="));
            words.add(row.key().param("build"));
        }
        return String.join(" ", words);
    }

    private static boolean isUnsafe(Row row) {
        return row.op().equals("fpw") && row.impl().equals(FpwExperiment.UNSAFE);
    }

    private static Figure spread(String header, String meaning, Metric metric, double scale) {
        return new Figure(header, meaning, row -> {
            Estimate mean = row.intervals().get(metric.key());
            if (mean == null || mean.value() == 0) {
                return mean == null ? NumberText.NONE : "0";
            }
            return NumberText.figure(mean.value() * scale) + " ±"
                    + NumberText.count(100 * (mean.high() / mean.value() - 1)) + "%";
        });
    }

    private static Figure megabytes(String header, String meaning, Metric metric) {
        return Figure.of(header, meaning, metric, bytes -> NumberText.fixed(bytes / 1e6, 2));
    }

    private static Estimate wal(Row row) {
        double bytes = row.metric(LiveMetric.WAL_BYTES_PER_OP);
        return row.intervals().getOrDefault(LiveMetric.WAL_BYTES_PER_OP.key(), new Estimate(bytes, bytes, bytes));
    }

    private static String yardstick(Run run) {
        return run.details(LiveSummary.class).verdictOn().equals(LiveMetric.SECONDS.key())
                ? "elapsed time"
                : "server CPU";
    }

    @Override
    public List<String> conclusion(Run run) {
        List<String> sentences = new ArrayList<>();
        List<Row> safe = Lists.where(run.rows(), row -> !isUnsafe(row));
        Row least = safe.stream()
                .min(Comparator.comparingDouble(LiveMetric.WAL_BYTES_PER_OP))
                .orElse(null);
        if (least != null && !least.op().equals("drop")) {
            List<Row> level = Lists.where(
                    safe,
                    row -> row.equals(least)
                            || wal(row).low() <= wal(least).high()
                            || NumberText.bytes(wal(row).value())
                                    .equals(NumberText.bytes(wal(least).value())));
            sentences.add(Lists.joined(level, row -> name(row, run))
                    + (level.size() > 1 ? " are level for" : " writes") + " the least WAL: "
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
        Rows.named(safe, CodecCatalogue.COPY).ifPresent(copy -> {
            Optional<Double> more = Rows.named(safe, FpwExperiment.PLAIN)
                    .map(plain ->
                            copy.metric(LiveMetric.SERVER_CPU_SECONDS) - plain.metric(LiveMetric.SERVER_CPU_SECONDS));
            sentences.add("The socket's own cost, with copy, which compresses nothing: "
                    + NumberText.figure(copy.metric(LiveMetric.HELPER_CPU_SECONDS)) + " s of CPU in the helper"
                    + more.map(seconds -> ", and " + NumberText.figure(seconds) + " s more in all than on")
                            .orElse("") + ". Each row behind the socket includes as much.");
        });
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
        List<Chart.Point> points = new ArrayList<>();
        for (Row row : run.rows()) {
            Estimate mean = requireNonNull(row.intervals().get(metric.key())).times(scale);
            points.add(new Chart.Point(name(row, run), mean.value(), points.size(), mean, List.of()));
        }
        List<Chart.Series> bars = List.of(new Chart.Series("PostgreSQL", Chart.Style.PLAIN, points));
        return Chart.ofBars(title, "Shorter is better. Lines are 95% intervals.", unit, bars);
    }
}
