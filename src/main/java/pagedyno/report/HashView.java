package pagedyno.report;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import pagedyno.report.Chart.Axis;
import pagedyno.report.Chart.Point;
import pagedyno.result.Row;
import pagedyno.result.Run;
import pagedyno.result.Words;

/** Shows a {@code hash} run. */
final class HashView implements SuiteView {
    @Override
    public List<Table> tables(Run run) {
        return Rows.byWork(run.rows()).stream()
                .map(rows -> Columns.cost(
                                Columns.named(rows)
                                        .column("size", row -> Words.fixed(row.metric("sizeRatio"), 3))
                                        .column(
                                                "buckets\nused",
                                                row -> Words.percent(row.metric("bucketUsePercent") / 100))
                                        .column("mean\nchain", row -> Words.figure(row.metric("meanChain")))
                                        .column("longest\nchain", row -> Words.count(row.metric("longestChain")))
                                        .column("CPU\nns/B", row -> Words.figure(row.metric("nanosPerByte"))),
                                "hash-native")
                        .titled(Rows.work(rows.getFirst())))
                .toList();
    }

    @Override
    public String legend(Run run) {
        return "Size is that of the pglz stream which the matches give, over the input's. A chain is the positions of one block"
                + " in one bucket; a table of one slot sees only the newest. " + Columns.LEGEND;
    }

    @Override
    public List<String> findings(Run run) {
        List<String> sentences = new ArrayList<>();
        for (List<Row> rows : Rows.grouped(run.rows(), Row::workload)) {
            Row smallest = Collections.min(rows, Comparator.comparingDouble(row -> row.metric("sizeRatio")));
            StringBuilder sentence = new StringBuilder("On " + smallest.workload() + ", " + smallest.impl()
                    + " leads to the least: " + Words.percent(smallest.metric("sizeRatio")) + " of the input.");
            for (List<Row> sameOp : Rows.grouped(rows, Row::op)) {
                Columns.fastest(sameOp)
                        .ifPresent(row -> sentence.append(" " + row.impl() + " is fastest to " + row.op()
                                + (row.params().containsKey("reset")
                                        ? " (reset=" + row.params().get("reset") + ")"
                                        : "")
                                + ", at "
                                + Words.figure(row.metric("nanosPerByte")) + " ns a byte, and leads to "
                                + Words.percent(row.metric("sizeRatio")) + "."));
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
                            rows, row -> Point.at(row.impl(), row.metric("nanosPerByte"), row.metric("sizeRatio")))));
        }
        charts.addAll(Charts.cpuBars(run, "block"));
        return charts;
    }
}
