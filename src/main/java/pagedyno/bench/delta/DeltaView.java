package pagedyno.bench.delta;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import pagedyno.report.Chart;
import pagedyno.report.Chart.Axis;
import pagedyno.report.Chart.Point;
import pagedyno.report.Charts;
import pagedyno.report.Columns;
import pagedyno.report.Rows;
import pagedyno.report.SuiteView;
import pagedyno.report.Table;
import pagedyno.result.Metric;
import pagedyno.result.NumberText;
import pagedyno.result.Row;
import pagedyno.result.Run;

/** Shows a {@code delta} run. */
final class DeltaView implements SuiteView {
    private static final Metric PAYOFF = DeltaMetric.PAYS_OFF_BELOW_MEGABYTES_PER_SECOND;

    @Override
    public List<Table> tables(Run run) {
        List<List<Row>> groups = Rows.byData(run.rows());
        Table.Builder<List<Row>> bytes =
                new Table.Builder<>(groups).label("workload", rows -> name(rows.getFirst(), run));
        for (String impl : run.rows().stream().map(Row::impl).distinct().toList()) {
            bytes.column(
                    impl.replace("delta-", "").replace('-', '\n'),
                    rows -> Rows.named(rows, impl)
                            .map(row -> (row.metric(DeltaMetric.REFUSED_PERCENT) >= 50 ? "!" : "")
                                    + NumberText.fixed(row.metric(DeltaMetric.RECORD_BYTES), 1))
                            .orElse(NumberText.NONE));
        }
        List<Table> tables = new ArrayList<>(List.of(bytes.titled("Record bytes for each update, headers included")));
        for (List<Row> rows : Rows.byWork(Rows.where(run.rows(), Row::timed))) {
            tables.add(Columns.cost(
                            Columns.named(rows)
                                    .column(
                                            "record\nbytes",
                                            row -> NumberText.fixed(row.metric(DeltaMetric.RECORD_BYTES), 1))
                                    .column(
                                            "refused",
                                            row -> NumberText.percent(row.metric(DeltaMetric.REFUSED_PERCENT) / 100))
                                    .column("CPU\nns", row -> NumberText.figure(row.cpuNanos()))
                                    .column("pays off\nbelow MB/s", row -> NumberText.count(row.metric(PAYOFF))),
                            "peer")
                    .titled(rows.getFirst().op() + ", " + name(rows.getFirst(), run)));
        }
        return tables;
    }

    private static String name(Row row, Run run) {
        return Stream.concat(Stream.of(row.workload()), row.key().distinctionsAmong(run.cases()).stream())
                .distinct()
                .collect(joining(" "));
    }

    @Override
    public String legend(Run run) {
        return "! Most updates were refused, and logged whole. An encoder pays off on a device slower than the bytes that it"
                + " saves over its CPU time. The peer of delta-mask is delta-lz; that of our others is delta-zstd-native. "
                + Columns.LEGEND;
    }

    @Override
    public List<String> findings(Run run) {
        List<Row> sizes = oncePerData(run);
        ToDoubleFunction<List<Row>> total = rows -> rows.stream()
                .mapToDouble(row -> row.metric(DeltaMetric.RECORD_BYTES))
                .sum();
        List<List<Row>> ranked = Rows.grouped(sizes, Row::impl).stream()
                .sorted(Comparator.comparingDouble(total))
                .toList();
        double whole = ranked.getFirst().stream()
                .mapToDouble(row -> row.metric(DeltaMetric.WHOLE_RECORD_BYTES))
                .sum();
        List<String> sentences = new ArrayList<>();
        sentences.add("Summed over " + NumberText.count(ranked.getFirst().size(), "workload") + ", records shrink to: "
                + ranked.stream()
                        .filter(rows -> !rows.getFirst().impl().equals(DeltaCatalogue.NONE))
                        .map(rows ->
                                rows.getFirst().impl() + " " + NumberText.percent(total.applyAsDouble(rows) / whole))
                        .collect(joining(", "))
                + ".");
        List<Row> encodes = Rows.where(run.rows(), row -> row.op().equals("encode"));
        for (List<String> pair : List.of(List.of("delta-lz", "delta-zstd-native"), List.of("delta-mask", "delta-lz"))) {
            Rows.summedSpeedup(encodes, pair.get(0), pair.get(1))
                    .ifPresent(ratio -> sentences.add("Summed over the timed workloads, " + pair.get(0) + " encodes at "
                            + NumberText.ratio(ratio) + " the speed of " + pair.get(1) + "."));
        }
        for (List<Row> sweep : sweeps(run)) {
            String starts = Rows.grouped(sweep, Row::impl).stream()
                    .flatMap(rows -> rows.stream()
                            .filter(row -> row.metric(PAYOFF) >= 500)
                            .min(Comparator.comparingInt(row -> row.key().number("rowLength")))
                            .stream())
                    .map(row -> row.impl() + " " + row.params().get("rowLength"))
                    .collect(joining(", "));
            sentences.add("The shortest swept row, in bytes, on which each pays off at 500 MB/s"
                    + thresholds(sweep.getFirst()) + ": " + (starts.isEmpty() ? "none does" : starts) + ".");
        }
        return sentences;
    }

    @Override
    public List<Chart> charts(Run run) {
        List<Chart> charts = new ArrayList<>();
        for (List<Row> sweep : sweeps(run)) {
            charts.add(new Chart(
                    "Break-even against row length" + thresholds(sweep.getFirst()),
                    "An encoder pays off on devices below its line. Where it saves nothing, it has no point.",
                    new Axis("row length, bytes", true),
                    new Axis("device speed, MB/s", true),
                    Charts.lines(
                            Rows.where(sweep, row -> row.metric(PAYOFF) > 0),
                            row -> row.key().number("rowLength"),
                            row -> row.metric(PAYOFF))));
        }
        List<Row> timed = Rows.where(run.rows(), row -> row.timed() && row.op().equals("encode"));
        List<Row> firsts =
                Rows.grouped(timed, Row::impl).stream().map(List::getFirst).toList();
        charts.add(new Chart(
                "Record size against CPU, as means over the timed workloads",
                "Lower and further left is better.",
                new Axis("CPU nanoseconds to encode an update", true),
                new Axis("record bytes", false),
                Charts.javaAndNative(
                        firsts,
                        first -> Point.at(
                                first.impl(),
                                mean(timed, first.impl(), Row::cpuNanos),
                                mean(timed, first.impl(), row -> row.metric(DeltaMetric.RECORD_BYTES))))));
        charts.addAll(Charts.cpuBars(run, "update"));
        return charts;
    }

    private static double mean(List<Row> rows, String impl, ToDoubleFunction<Row> figure) {
        return rows.stream()
                .filter(row -> row.impl().equals(impl))
                .mapToDouble(figure)
                .average()
                .orElseThrow();
    }

    private static List<Row> oncePerData(Run run) {
        return Rows.grouped(run.rows(), row -> row.impl() + Rows.data(row)).stream()
                .map(List::getFirst)
                .toList();
    }

    private static List<List<Row>> sweeps(Run run) {
        return Rows.grouped(
                Rows.where(
                        run.rows(),
                        row -> row.params().containsKey("rowLength")
                                && row.timed()
                                && row.op().equals("encode")),
                DeltaView::thresholds);
    }

    private static String thresholds(Row row) {
        return " (minRow=" + row.params().get("minRow") + ", minSaving="
                + row.params().get("minSaving") + ")";
    }
}
