package pagedyno.bench.chunk;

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
import pagedyno.result.NumberText;
import pagedyno.result.Row;
import pagedyno.result.Run;

/** Shows a {@code chunk} run. */
final class ChunkView implements SuiteView {
    @Override
    public List<Table> tables(Run run) {
        return Rows.byData(run.rows()).stream()
                .map(rows -> Columns.cost(
                                Columns.named(rows)
                                        .column(
                                                "mean\nchunk",
                                                row -> NumberText.count(row.metric(ChunkMetric.MEAN_CHUNK_BYTES)))
                                        .column("p10", row -> NumberText.count(row.metric(ChunkMetric.P10_CHUNK_BYTES)))
                                        .column(
                                                "p50",
                                                row -> NumberText.count(row.metric(ChunkMetric.MEDIAN_CHUNK_BYTES)))
                                        .column("p90", row -> NumberText.count(row.metric(ChunkMetric.P90_CHUNK_BYTES)))
                                        .column(
                                                "found\nagain",
                                                row -> NumberText.percent(
                                                        row.metric(ChunkMetric.DEDUPLICATED_PERCENT) / 100))
                                        .column(
                                                "GB/s",
                                                row -> NumberText.figure(row.metric(ChunkMetric.GIGABYTES_PER_SECOND))),
                                "its peer")
                        .titled(Rows.data(rows.getFirst())))
                .toList();
    }

    @Override
    public String legend(Run run) {
        return "Chunk sizes are in bytes. Found again is the share of a copy, edited about every 64 KB, that deduplicates."
                + " Each RAM row is set against chunk-ram-native, and the others against chunk-fastcdc-native. "
                + Columns.LEGEND;
    }

    @Override
    public List<String> findings(Run run) {
        List<String> sentences = new ArrayList<>();
        for (List<Row> rows : Rows.byData(run.rows())) {
            Row best = Collections.max(
                    rows, Comparator.comparingDouble(row -> row.metric(ChunkMetric.DEDUPLICATED_PERCENT)));
            sentences.add("On " + Rows.data(best) + ": "
                    + Columns.fastest(rows)
                            .map(row -> row.impl() + " scans fastest, at "
                                    + NumberText.figure(row.metric(ChunkMetric.GIGABYTES_PER_SECOND)) + " GB/s"
                                    + Columns.overPeer(row) + "; ")
                            .orElse("")
                    + best.impl() + " finds most again, "
                    + NumberText.percent(best.metric(ChunkMetric.DEDUPLICATED_PERCENT) / 100)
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
                                    row.impl(),
                                    row.metric(ChunkMetric.GIGABYTES_PER_SECOND),
                                    row.metric(ChunkMetric.DEDUPLICATED_PERCENT)))));
        }
        charts.addAll(Charts.cpuBars(run, "8 KB"));
        return charts;
    }
}
