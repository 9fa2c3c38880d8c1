package pagedyno.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import pagedyno.result.Row;
import pagedyno.result.Run;
import pagedyno.result.Words;

/** Shows a {@code hot} run. */
final class HotView implements SuiteView {
    @Override
    public List<Table> tables(Run run) {
        List<Table> tables = new ArrayList<>();
        tables.add(labelled(oncePerTable(run))
                .column("HOT\nupdates", row -> Words.count(row.metric("hotUpdates")))
                .column("heap\npages", row -> Words.count(row.metric("heapPages")))
                .column("index\npages", row -> Words.count(row.metric("indexPages")))
                .column("mean\nchain", row -> Words.fixed(row.metric("meanChainLength"), 3))
                .column("longest\nchain", row -> Words.count(row.metric("longestChain")))
                .column("modelled\nWAL bytes", row -> Words.count(row.metric("walBytes")))
                .titled("After " + Words.count(run.rows().getFirst().metric("updates")) + " updates"));
        for (List<Row> rows : Rows.grouped(Rows.where(run.rows(), Row::timed), Row::op)) {
            tables.add(Columns.cost(
                            labelled(rows)
                                    .column("each\nsecond", row -> Words.count(row.metric("operationsPerSecond")))
                                    .column("CPU\nns", row -> Words.figure(row.cpuNanos())),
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
                        + Words.percent(row.metric("hotUpdates") / row.metric("updates")) + " of updates are HOT"
                        + off.map(other -> ", WAL changes by "
                                        + Words.change(row.metric("walBytes") / other.metric("walBytes") - 1))
                                .orElse("")
                        + (row.speedup() == null ? "" : ", and " + row.op() + "s run at " + Words.ratio(row.speedup()))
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
                        "Modelled WAL", "Shorter is better.", "MB", rows, label, row -> row.metric("walBytes") / 1e6),
                Charts.bars(
                        "Growth of heap and indexes",
                        "Shorter is better.",
                        "new pages",
                        rows,
                        label,
                        row -> row.metric("heapPages")
                                + row.metric("indexPages")
                                - row.metric("heapPagesBefore")
                                - row.metric("indexPagesBefore"))));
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
