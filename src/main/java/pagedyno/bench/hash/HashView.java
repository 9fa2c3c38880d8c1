package pagedyno.bench.hash;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import pagedyno.report.Chart;
import pagedyno.report.Chart.Axis;
import pagedyno.report.Chart.Point;
import pagedyno.report.Charts;
import pagedyno.report.Columns;
import pagedyno.report.Rows;
import pagedyno.report.SuiteView;
import pagedyno.report.Table;
import pagedyno.result.CommonMetric;
import pagedyno.result.NumberText;
import pagedyno.result.Row;
import pagedyno.result.Run;

/** Shows a {@code hash} run. */
final class HashView implements SuiteView {
    @Override
    public List<Table> tables(Run run) {
        return Rows.byWork(run.rows()).stream()
                .map(rows -> Columns.cost(
                                Columns.named(rows)
                                        .label(
                                                "used by",
                                                row -> HashSuite.CATALOGUE
                                                                .find(row.impl())
                                                                .filter(entry ->
                                                                        entry.has(HashSuite.Shape.FOR_COMPARISON))
                                                                .isPresent()
                                                        ? "no codec"
                                                        : row.inJava() ? "a codec" : "")
                                        .column("size", row -> NumberText.fixed(row.metric(CommonMetric.SIZE_RATIO), 3))
                                        .column(
                                                "buckets\nused",
                                                row -> NumberText.percent(
                                                        row.metric(HashMetric.BUCKET_USE_PERCENT) / 100))
                                        .column(
                                                "mean\nchain",
                                                row -> NumberText.figure(row.metric(HashMetric.MEAN_CHAIN)))
                                        .column(
                                                "longest\nchain",
                                                row -> NumberText.count(row.metric(HashMetric.LONGEST_CHAIN)))
                                        .column(
                                                "CPU\nns/B",
                                                row -> NumberText.figure(row.metric(HashMetric.NANOS_PER_BYTE))),
                                "hash-native")
                        .titled(Rows.work(rows.getFirst())))
                .toList();
    }

    @Override
    public String legend(Run run) {
        return "Size is that of the pglz stream which the matches give, over the input's. A chain is the positions of one block"
                + " in one bucket; a table of one slot sees only the newest. Rows that no codec uses are there to compare hashes. "
                + HashSuite.GREEDY
                + " has 4,096 slots whatever bits says, fills them while it searches, and keeps to no limit of pglz, so it has no peer. "
                + Columns.LEGEND;
    }

    @Override
    public List<String> findings(Run run) {
        List<String> sentences = new ArrayList<>();
        for (List<Row> rows : Rows.grouped(run.rows(), Row::workload)) {
            Row smallest =
                    Collections.min(rows, Comparator.comparingDouble(row -> row.metric(CommonMetric.SIZE_RATIO)));
            StringBuilder sentence =
                    new StringBuilder("On " + smallest.workload() + ", " + smallest.impl() + " leads to the least: "
                            + NumberText.percent(smallest.metric(CommonMetric.SIZE_RATIO)) + " of the input.");
            for (List<Row> sameOp : Rows.grouped(rows, Row::op)) {
                Columns.fastest(sameOp)
                        .ifPresent(row -> sentence.append(" " + row.impl() + " is fastest to " + row.op()
                                + (row.params().containsKey("reset")
                                        ? " (reset=" + row.params().get("reset") + ")"
                                        : "")
                                + ", at "
                                + NumberText.figure(row.metric(HashMetric.NANOS_PER_BYTE)) + " ns a byte, and leads to "
                                + NumberText.percent(row.metric(CommonMetric.SIZE_RATIO)) + "."));
            }
            sentences.add(sentence.toString());
        }
        return sentences;
    }

    @Override
    public List<Chart> charts(Run run) {
        List<Chart> charts = new ArrayList<>();
        for (List<Row> rows : Rows.byWork(
                Rows.where(run.rows(), row -> !"stamp".equals(row.params().get("reset"))))) {
            charts.add(new Chart(
                    "Size against cost: " + Rows.work(rows.getFirst()),
                    "Lower and further left is better. A fast, bad hash sits at the top left.",
                    new Axis("CPU nanoseconds a byte", true),
                    new Axis("size that the matches give", false),
                    Charts.javaAndNative(
                            rows,
                            row -> Point.at(
                                    row.impl(),
                                    row.metric(HashMetric.NANOS_PER_BYTE),
                                    row.metric(CommonMetric.SIZE_RATIO)))));
        }
        charts.addAll(Charts.cpuBars(run, "block"));
        return charts;
    }
}
