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

/** Shows a {@code chunk} run. */
final class ChunkView implements SuiteView {
    @Override
    public List<Table> tables(Run run) {
        return Rows.byData(run.rows()).stream()
                .map(rows -> Columns.cost(
                                Columns.named(rows)
                                        .column("mean\nchunk", row -> Words.count(row.metric("meanChunkBytes")))
                                        .column("p10", row -> Words.count(row.metric("p10ChunkBytes")))
                                        .column("p50", row -> Words.count(row.metric("medianChunkBytes")))
                                        .column("p90", row -> Words.count(row.metric("p90ChunkBytes")))
                                        .column(
                                                "found\nagain",
                                                row -> Words.percent(row.metric("deduplicatedPercent") / 100))
                                        .column("GB/s", row -> Words.figure(row.metric("gigabytesPerSecond"))),
                                "FastCDC in C")
                        .titled(Rows.data(rows.getFirst())))
                .toList();
    }

    @Override
    public String legend(Run run) {
        return "Chunk sizes are in bytes. Found again is the share of a copy, edited about every 64 KB, that deduplicates. "
                + Columns.LEGEND;
    }

    @Override
    public List<String> findings(Run run) {
        List<String> sentences = new ArrayList<>();
        for (List<Row> rows : Rows.byData(run.rows())) {
            Row best = Collections.max(rows, Comparator.comparingDouble(row -> row.metric("deduplicatedPercent")));
            sentences.add("On " + Rows.data(best) + ": "
                    + Columns.fastest(rows)
                            .map(row ->
                                    row.impl() + " scans fastest, at " + Words.figure(row.metric("gigabytesPerSecond"))
                                            + " GB/s" + Columns.overPeer(row) + "; ")
                            .orElse("")
                    + best.impl() + " finds most again, " + Words.percent(best.metric("deduplicatedPercent") / 100)
                    + ".");
        }
        return sentences;
    }

    @Override
    public List<Chart> charts(Run run) {
        List<Chart> charts = new ArrayList<>();
        for (List<Row> rows : Rows.byData(run.rows())) {
            charts.add(new Chart(
                    "Deduplication against speed: " + Rows.data(rows.getFirst()),
                    "Higher and further right is better.",
                    new Axis("GB/s", true),
                    new Axis("percent found again after edits", false),
                    Charts.javaAndNative(
                            rows,
                            row -> Point.at(
                                    row.impl(), row.metric("gigabytesPerSecond"), row.metric("deduplicatedPercent")))));
        }
        charts.addAll(Charts.cpuBars(run, "8 KB"));
        return charts;
    }
}
