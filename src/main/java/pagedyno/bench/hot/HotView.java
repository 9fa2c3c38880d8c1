package pagedyno.bench.hot;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import pagedyno.report.Chart;
import pagedyno.report.Charts;
import pagedyno.report.Columns;
import pagedyno.report.Rows;
import pagedyno.report.SuiteView;
import pagedyno.report.Table;
import pagedyno.result.CommonMetric;
import pagedyno.result.NumberText;
import pagedyno.result.Row;
import pagedyno.result.Run;

/** Shows a {@code hot} run. */
final class HotView implements SuiteView {
    @Override
    public List<Table> tables(Run run) {
        List<Table> tables = new ArrayList<>();
        tables.add(labelled(oncePerTable(run))
                .column("HOT\nupdates", row -> NumberText.count(row.metric(HotMetric.HOT_UPDATES)))
                .column("heap\npages", row -> NumberText.count(row.metric(HotMetric.HEAP_PAGES)))
                .column("index\npages", row -> NumberText.count(row.metric(HotMetric.INDEX_PAGES)))
                .column("mean\nchain", row -> NumberText.fixed(row.metric(HotMetric.MEAN_CHAIN_LENGTH), 3))
                .column("longest\nchain", row -> NumberText.count(row.metric(HotMetric.LONGEST_CHAIN)))
                .column("modelled\nWAL bytes", row -> NumberText.count(row.metric(HotMetric.WAL_BYTES)))
                .titled("After " + NumberText.count(run.rows().getFirst().metric(HotMetric.UPDATES)) + " updates"));
        for (List<Row> rows : Rows.grouped(Rows.where(run.rows(), Row::timed), Row::op)) {
            tables.add(Columns.cost(
                            labelled(rows)
                                    .column(
                                            "each\nsecond",
                                            row -> NumberText.count(row.metric(CommonMetric.OPERATIONS_PER_SECOND)))
                                    .column("CPU\nns", row -> NumberText.figure(row.cpuNanos())),
                            "hot-off")
                    .titled(rows.getFirst().op() + "s"));
        }
        return tables;
    }

    private static Table.Builder<Row> labelled(List<Row> rows) {
        Table.Builder<Row> table = new Table.Builder<>(rows).label("heap", Row::impl);
        rows.getFirst()
                .params()
                .keySet()
                .forEach(name -> table.label(name, row -> row.key().param(name)));
        return table;
    }

    @Override
    public String legend(Run run) {
        return "A chain counts the versions that a current row has on its page. Times are those of the data structures alone,"
                + " without WAL, locks or I/O. " + Columns.LEGEND;
    }

    @Override
    public List<String> findings(Run run) {
        List<String> sentences = new ArrayList<>();
        for (Row row : oncePerTable(run)) {
            Optional<Row> off = run.find(row.key().withImpl("hot-off"));
            if (row.impl().equals("hot-on")
                    || run.find(row.key().withImpl("hot-on")).isEmpty()) {
                sentences.add("With " + setting(row) + ": "
                        + NumberText.percent(row.metric(HotMetric.HOT_UPDATES) / row.metric(HotMetric.UPDATES))
                        + " of updates are HOT"
                        + off.map(other -> ", WAL changes by "
                                        + NumberText.change(
                                                row.metric(HotMetric.WAL_BYTES) / other.metric(HotMetric.WAL_BYTES)
                                                        - 1))
                                .orElse("")
                        + (row.speedup() == null
                                ? ""
                                : ", and " + row.op() + "s run at " + NumberText.ratio(row.speedup()))
                        + ".");
            }
        }
        return sentences;
    }

    @Override
    public List<Chart> charts(Run run) {
        List<Row> rows = oncePerTable(run);
        Function<Row, String> label = row -> row.impl() + ", " + setting(row);
        List<Chart> charts = new ArrayList<>(List.of(
                Charts.bars(
                        "Modelled WAL",
                        "Shorter is better.",
                        "MB",
                        rows,
                        label,
                        row -> row.metric(HotMetric.WAL_BYTES) / 1e6),
                Charts.bars(
                        "Growth of heap and indexes",
                        "Shorter is better.",
                        "new pages",
                        rows,
                        label,
                        row -> row.metric(HotMetric.HEAP_PAGES)
                                + row.metric(HotMetric.INDEX_PAGES)
                                - row.metric(HotMetric.HEAP_PAGES_BEFORE)
                                - row.metric(HotMetric.INDEX_PAGES_BEFORE))));
        charts.addAll(Charts.cpuBars(run, "operation"));
        return charts;
    }

    private static String setting(Row row) {
        return (row.key().param("indexed").equals("true") ? "an index" : "no index") + ", fill "
                + row.key().param("fillfactor") + (row.key().param("snapshot").equals("held") ? ", old snapshot" : "");
    }

    private static List<Row> oncePerTable(Run run) {
        return Rows.grouped(run.rows(), row -> row.impl() + Rows.data(row)).stream()
                .map(List::getFirst)
                .toList();
    }
}
