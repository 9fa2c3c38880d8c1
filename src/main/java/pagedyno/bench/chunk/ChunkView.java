package pagedyno.bench.chunk;

import java.util.List;
import pagedyno.bench.Details;
import pagedyno.harness.report.Best;
import pagedyno.harness.report.Chart;
import pagedyno.harness.report.Charts;
import pagedyno.harness.report.Figure;
import pagedyno.harness.report.Rows;
import pagedyno.harness.report.SpeedTable;
import pagedyno.harness.report.SuiteView;
import pagedyno.harness.report.Table;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.NumberText;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.Run;
import pagedyno.harness.suite.Suite;

/** Shows a {@code chunk} run. */
final class ChunkView implements SuiteView {
    private static final Figure MEAN = Figure.count("mean\nchunk", "in bytes", ChunkMetric.MEAN_CHUNK_BYTES);
    private static final Figure FOUND = Figure.percent(
            "found\nagain",
            "the share of a copy, edited about every 64 KB, whose chunks are unchanged",
            ChunkMetric.DEDUPLICATED_PERCENT);

    @Override
    public String subject(Run run) {
        return "Cutting data into chunks by its content, so that an edit changes few of them"
                + (Rows.byData(run.rows()).size() == 1 ? ", " + data(run.rows().getFirst()) : "")
                + ". PostgreSQL itself has no chunker.";
    }

    private static String data(Row row) {
        String bytes = switch (row.workload()) {
            case "random" -> "random bytes";
            case Suite.INPUT -> "your files";
            default -> "PostgreSQL pages";
        };
        return "on " + row.key().param("dataSize") + " of " + bytes + ", aiming at "
                + NumberText.count(row.key().number("meanSize"), "byte") + " a chunk";
    }

    @Override
    public List<Table> tables(Run run) {
        return List.of(new SpeedTable(Rows.shown(run), "stretch of 8 KB", ChunkView::data)
                .build("", Figure.MEGABYTES, MEAN, FOUND));
    }

    @Override
    public List<String> conclusion(Run run) {
        List<Row> rows = Rows.shown(run);
        return Lists.present(
                Best.fastest("Fastest", rows),
                Best.least(
                        "Keeps most chunks unchanged through edits",
                        rows,
                        row -> -row.metric(ChunkMetric.DEDUPLICATED_PERCENT),
                        FOUND.text()));
    }

    @Override
    public List<Table> details(Run run) {
        Table sizes = new Table.Builder<>(run.rows())
                .groupedBy(ChunkView::data)
                .label("", Row::impl)
                .figures(row -> row, MEAN)
                .count("p10", "a tenth of the chunks have at most this many bytes", ChunkMetric.P10_CHUNK_BYTES)
                .count("p50", "half have", ChunkMetric.MEDIAN_CHUNK_BYTES)
                .count("p90", "nine tenths have", ChunkMetric.P90_CHUNK_BYTES)
                .titled("Chunk sizes");
        return Details.of(ChunkSuite.CATALOGUE, run, sizes);
    }

    @Override
    public List<Chart> charts(Run run) {
        return Charts.around(
                Rows.byData(run.rows()).stream().map(ChunkView::chart).toList(), run, "stretch of 8 KB");
    }

    private static Chart chart(List<Row> rows) {
        return Charts.scatter(
                "Deduplication against speed, " + data(rows.getFirst()),
                "Higher and further right is better.",
                rows,
                "GB/s",
                ChunkMetric.GIGABYTES_PER_SECOND,
                "percent found again after edits",
                ChunkMetric.DEDUPLICATED_PERCENT);
    }
}
