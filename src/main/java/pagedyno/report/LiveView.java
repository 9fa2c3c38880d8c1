package pagedyno.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import pagedyno.result.Estimate;
import pagedyno.result.Row;
import pagedyno.result.Run;
import pagedyno.result.Verdict;
import pagedyno.result.Words;

/** Shows a {@code live} run. */
final class LiveView implements SuiteView {
    @Override
    public List<Table> tables(Run run) {
        List<Row> compared = Rows.where(run.rows(), row -> row.verdict() != null);
        List<Row> modelled = Rows.where(run.rows(), row -> row.metrics().containsKey("predictedWalBytes"));
        boolean oneStatement = run.rows().getFirst().op().equals("update");
        Table measured = named(run.rows(), run)
                .column("WAL\nMB", row -> spread(row, "walBytes", 1e-6))
                .column("seconds", row -> spread(row, "seconds", 1))
                .column("tps", row -> oneStatement ? "" : spread(row, "tps", 1))
                .column("latency\nms", row -> oneStatement ? "" : spread(row, "latencyMillis", 1))
                .column("p99\nms", row -> oneStatement ? "" : spread(row, "p99LatencyMillis", 1))
                .column("server\nCPU s", row -> spread(row, "serverCpuSeconds", 1))
                .titled(title(run));
        Table verdicts = named(compared, run)
                .label("against", row -> requireNonNull(row.speedup()).over())
                .label("verdict", row -> String.valueOf(row.verdict()))
                .column("speed", row -> Words.ratio(row.speedup()))
                .column("CPU\nchange", row -> Words.change(row.metric("cpuRatio") - 1))
                .column("WAL\nchange", row -> Words.change(row.metric("walRatio") - 1))
                .column("rounds\nto settle", row -> Words.count(row.metric("roundsToSettle")))
                .titled("Verdicts, on " + yardstick(run));
        Table.Builder<Row> models = named(modelled, run)
                .column("WAL\nMB", row -> megabytes(row, "walBytes"))
                .column("predicted\nMB", row -> megabytes(row, "predictedWalBytes"))
                .column("error", row -> Words.change(row.metric("predictionErrorPercent") / 100));
        for (String encoder : List.of("None", "Lz", "Rabin", "Mask")) {
            models.column(
                    "delta-\n" + encoder.toLowerCase(Locale.ROOT),
                    row -> megabytes(row, "walBytesWithDelta" + encoder));
        }
        models.column("HOT\nshare", row -> Words.percent(row.metric("hotPercent") / 100))
                .column("HOT\nupdates", row -> Words.count(row.metric("hotUpdates")))
                .column("in the\nmodel", row -> Words.count(row.metric("predictedHotUpdates")))
                .column("heap\npages", row -> Words.count(row.metric("heapPages")))
                .column("in the\nmodel", row -> Words.count(row.metric("predictedHeapPages")))
                .column("new\npages", row -> Words.count(row.metric("newPages")));
        Table noise = named(run.rows().getFirst().op().equals("pgbench") ? run.rows() : List.of(), run)
                .column("WAL bytes\na transaction", row -> spread(row, "walBytesPerOp", 1))
                .column(
                        "runs a side to see\na change of " + run.details().get("thresholdPercent") + "%",
                        row -> Words.count(row.metric("runsToResolveThreshold")))
                .titled("What a conclusion needs");
        return Stream.of(measured, verdicts, models.titled("The server beside our prediction"), noise)
                .filter(table -> !table.rows().isEmpty())
                .toList();
    }

    private static Table.Builder<Row> named(List<Row> rows, Run run) {
        return new Table.Builder<>(rows).label("variant", row -> name(row, run));
    }

    /** Adds to a variant's name only what that does not already tell. */
    private static String name(Row row, Run run) {
        List<String> words = new ArrayList<>(List.of(row.impl()));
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

    private static String title(Run run) {
        Map<String, String> versions = run.environment().libraries();
        return "live " + run.rows().getFirst().op() + " on PostgreSQL " + versions.get("postgres")
                + (versions.containsKey("postgresB") ? " (A) and " + versions.get("postgresB") + " (B)" : "")
                + ", " + Words.count((long) run.rows().getFirst().metric("rounds"), "round");
    }

    private static String spread(Row row, String metric, double scale) {
        Estimate estimate = row.intervals().get(metric);
        return estimate == null
                ? Words.NONE
                : Words.figure(estimate.value() * scale) + " ~"
                        + Words.count(100 * (estimate.high() / estimate.value() - 1)) + "%";
    }

    private static String megabytes(Row row, String metric) {
        return Words.fixed(row.metric(metric) / 1e6, 2);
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
        Row least = Collections.min(run.rows(), Comparator.comparingDouble(row -> row.metric("walBytesPerOp")));
        if (!least.op().equals("drop")) {
            sentences.add(name(least, run) + " writes the least WAL: " + Words.bytes(least.metric("walBytesPerOp"))
                    + (least.op().equals("update") ? " a row." : " a transaction."));
        }
        for (Verdict verdict : Verdict.values()) {
            String names = run.rows().stream()
                    .filter(row -> row.verdict() == verdict)
                    .map(row -> name(row, run) + " ("
                            + Words.figure(requireNonNull(row.speedup()).value()) + "x "
                            + row.speedup().over() + ")")
                    .collect(joining(", "));
            if (!names.isEmpty()) {
                sentences.add("By " + yardstick(run) + ", "
                        + (verdict == Verdict.UNSURE ? "too noisy to tell" : verdict) + ": " + names + ".");
            }
        }
        run.rows().stream()
                .mapToDouble(row -> Math.abs(row.metric("predictionErrorPercent")))
                .filter(Double::isFinite)
                .max()
                .ifPresent(error ->
                        sentences.add("Predicted WAL is within " + Words.fixed(error, 2) + "% of the server's."));
        return sentences;
    }

    @Override
    public List<Chart> charts(Run run) {
        return List.of(
                bars(run, "Elapsed time", "seconds", "seconds", 1),
                bars(run, "WAL written", "MB", "walBytes", 1e-6),
                bars(run, "CPU of all server processes", "seconds", "serverCpuSeconds", 1));
    }

    private static Chart bars(Run run, String title, String unit, String metric, double scale) {
        List<Chart.Point> points = run.rows().stream()
                .map(row -> new Chart.Point(
                        name(row, run),
                        row.metric(metric) * scale,
                        run.rows().indexOf(row),
                        requireNonNull(row.intervals().get(metric)).times(scale),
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
