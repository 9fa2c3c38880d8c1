package pagedyno.bench.buffer;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import pagedyno.report.Chart;
import pagedyno.report.Chart.Axis;
import pagedyno.report.Charts;
import pagedyno.report.Columns;
import pagedyno.report.Rows;
import pagedyno.report.SuiteView;
import pagedyno.report.Table;
import pagedyno.result.NumberText;
import pagedyno.result.Row;
import pagedyno.result.Run;

/** Shows a {@code buffer} run. */
final class BufferView implements SuiteView {
    @Override
    public List<Table> tables(Run run) {
        return Rows.byWork(run.rows()).stream()
                .map(rows -> Columns.cost(
                                Columns.named(rows)
                                        .column(
                                                "buffers\ndropped",
                                                row -> NumberText.count(row.metric(BufferMetric.BUFFERS_PER_DROP)))
                                        .column("CPU\neach", row -> NumberText.duration(row.cpuNanos()))
                                        .column(
                                                "added to\ndrop-scan",
                                                row -> NumberText.duration(row.metric(BufferMetric.ADDED_NANOS)))
                                        .column(
                                                "1000\nrelations",
                                                row -> Double.isNaN(row.metric(BufferMetric.SCALED_SECONDS_FOR_1000))
                                                        ? NumberText.duration(
                                                                1e9 * row.metric(BufferMetric.SECONDS_FOR_1000))
                                                        : "~"
                                                                + NumberText.duration(1e9
                                                                        * row.metric(
                                                                                BufferMetric.SCALED_SECONDS_FOR_1000))),
                                "the C scan")
                        .titled(Rows.work(rows.getFirst())))
                .toList();
    }

    @Override
    public String legend(Run run) {
        return "~ Scaled from passes of fewer than 1000 relations. " + Columns.LEGEND;
    }

    @Override
    public List<String> findings(Run run) {
        List<String> sentences = new ArrayList<>();
        List<Row> timed = Rows.where(run.rows(), Row::timed);
        for (List<Row> sweep : drops(timed)) {
            List<Row> rows = Collections.max(
                    Rows.byWork(sweep),
                    Comparator.comparingDouble(group -> group.getFirst().metric(BufferMetric.BUFFERS)));
            Row fastest = Columns.fastest(rows).orElseThrow();
            sentences.add("On " + Rows.data(fastest) + ", " + fastest.impl() + " is fastest, at "
                    + NumberText.duration(fastest.cpuNanos()) + " a drop." + ratio(rows, "drop-threshold", "drop-scan")
                    + ratio(rows, "drop-vector", "drop-scan-native"));
        }
        thresholdSweeps(timed).forEach(sweep -> crossover(sweep).ifPresent(sentences::add));
        for (List<Row> rows : Rows.byWork(Rows.where(timed, row -> row.op().equals("replace")))) {
            Row slowest = Collections.max(rows, Comparator.comparingDouble(Row::cpuNanos));
            sentences.add("On " + Rows.data(slowest) + ", a replacement costs most under " + slowest.impl() + ": "
                    + NumberText.duration(slowest.cpuNanos()) + "." + ratio(rows, "drop-dlist", "drop-scan")
                    + ratio(rows, "drop-vector", "drop-scan"));
        }
        return timed.isEmpty() ? List.of("Every strategy left the right buffers.") : sentences;
    }

    private static String ratio(List<Row> rows, String impl, String over) {
        return Rows.summedSpeedup(rows, impl, over)
                .map(ratio -> " " + impl + " runs at " + NumberText.ratio(ratio) + " the speed of " + over + ".")
                .orElse("");
    }

    /** Both times are linear in the relation's size, so the crossing is interpolated between the sizes around it. */
    private static Optional<String> crossover(List<Row> sweep) {
        String start = "At " + sweep.getFirst().params().get("sharedBuffers") + ", ";
        double lastBlocks = Double.NaN;
        double lastLead = Double.NaN;
        for (List<Row> rows : Rows.byWork(sweep.stream()
                .sorted(Comparator.comparingDouble(row -> row.metric(BufferMetric.BUFFERS_PER_DROP)))
                .toList())) {
            ToDoubleFunction<String> nanos =
                    impl -> Rows.named(rows, impl).map(Row::cpuNanos).orElse(Double.NaN);
            double lead = nanos.applyAsDouble("drop-scan") - nanos.applyAsDouble("drop-lookup");
            double blocks = rows.getFirst().metric(BufferMetric.BUFFERS_PER_DROP);
            if (lead <= 0) {
                double crossing = lastBlocks + (blocks - lastBlocks) * lastLead / (lastLead - lead);
                return Optional.of(start + "lookups stop beating the scan "
                        + (Double.isNaN(crossing)
                                ? "below NBuffers/" + rows.getFirst().params().get("share")
                                : "at about NBuffers/"
                                        + NumberText.count(rows.getFirst().metric(BufferMetric.BUFFERS) / crossing))
                        + " on this machine; PostgreSQL switches at NBuffers/32.");
            }
            lastBlocks = blocks;
            lastLead = lead;
        }
        return Double.isNaN(lastLead)
                ? Optional.empty()
                : Optional.of(start + "lookups beat the scan at every size swept; PostgreSQL switches at NBuffers/32.");
    }

    @Override
    public List<Chart> charts(Run run) {
        List<Row> timed = Rows.where(run.rows(), Row::timed);
        List<Chart> charts = new ArrayList<>();
        for (List<Row> sweep : drops(timed)) {
            charts.add(new Chart(
                    "Time to drop a relation: " + withoutSize(sweep.getFirst()),
                    growth(sweep),
                    new Axis("shared_buffers, GB", true),
                    new Axis("CPU microseconds a drop", true),
                    Charts.lines(
                            sweep, row -> row.metric(BufferMetric.BUFFERS) / 131072, row -> row.cpuNanos() / 1e3)));
        }
        for (List<Row> sweep : thresholdSweeps(timed)) {
            charts.add(new Chart(
                    "Lookup against scan at " + sweep.getFirst().params().get("sharedBuffers"),
                    "PostgreSQL switches at 3.1% of the pool.",
                    new Axis("relation size, percent of the pool", true),
                    new Axis("CPU microseconds a drop", true),
                    Charts.lines(sweep, row -> 100.0 / row.key().number("share"), row -> row.cpuNanos() / 1e3)));
        }
        charts.addAll(Charts.cpuBars(run, "operation"));
        return charts;
    }

    private static String growth(List<Row> sweep) {
        Comparator<Row> bySize = Comparator.comparingDouble(row -> row.metric(BufferMetric.BUFFERS));
        return Rows.grouped(sweep, Row::impl).stream()
                .map(rows -> String.format(
                        Locale.ROOT,
                        "%s %.1fx",
                        rows.getFirst().impl(),
                        Collections.max(rows, bySize).cpuNanos()
                                / Collections.min(rows, bySize).cpuNanos()))
                .collect(Collectors.joining(", ", "The time at the largest size over that at the smallest: ", "."));
    }

    private static List<List<Row>> drops(List<Row> rows) {
        return Rows.grouped(
                Rows.where(rows, row -> row.op().equals("drop") && !row.params().containsKey("share")),
                BufferView::withoutSize);
    }

    private static List<List<Row>> thresholdSweeps(List<Row> rows) {
        return Rows.grouped(
                Rows.where(rows, row -> row.params().containsKey("share")),
                row -> Rows.data(row).replaceFirst("share=\\d+", ""));
    }

    private static String withoutSize(Row row) {
        return Rows.data(row).replaceFirst(", sharedBuffers=\\w+", "");
    }
}
