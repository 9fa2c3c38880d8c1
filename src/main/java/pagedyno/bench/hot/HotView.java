package pagedyno.bench.hot;

import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import pagedyno.bench.Details;
import pagedyno.harness.report.Chart;
import pagedyno.harness.report.Charts;
import pagedyno.harness.report.Figure;
import pagedyno.harness.report.Rows;
import pagedyno.harness.report.SpeedTable;
import pagedyno.harness.report.SuiteView;
import pagedyno.harness.report.Table;
import pagedyno.harness.result.CommonMetric;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.NumberText;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.Run;
import pagedyno.hot.Activity;

/** Shows a {@code hot} run. */
final class HotView implements SuiteView {
    private static final Figure HOT_SHARE = new Figure(
            "HOT",
            "updates that needed no new index entry",
            row -> NumberText.percent(row.metric(HotMetric.HOT_UPDATES) / row.metric(HotMetric.UPDATES)));
    private static final Figure WAL = Figure.of(
            "WAL MB",
            "what a server would log for the updates, by our model",
            HotMetric.WAL_BYTES,
            bytes -> NumberText.figure(bytes / 1e6));

    @Override
    public String subject(Run run) {
        return "Updates of pgbench's tables in memory, with their WAL, their index entries and one vacuum. PostgreSQL's own way is hot-on, with heap-only tuples (HOT).";
    }

    @Override
    public List<Table> tables(Run run) {
        List<Row> rows = Rows.shown(run);
        String title = Rows.byData(rows).size() == 1 ? "With " + setting(rows.getFirst()) : "";
        ToDoubleFunction<Row> millions = row -> row.metric(CommonMetric.OPERATIONS_PER_SECOND) / 1e6;
        Figure rate = Figure.of("M/s", "million rows per second, by the wall clock", millions, NumberText::figure);
        return List.of(new SpeedTable(rows, "row", HotView::setting).build(title, rate, HOT_SHARE, WAL));
    }

    private static Table parts(List<Row> updates) {
        Table.Builder<Row> table = new Table.Builder<>(
                        Lists.where(updates, row -> row.metric(HotMetric.WAL_PERCENT) >= 0))
                .label("", row -> row.impl() + (Rows.byData(updates).size() > 1 ? ", " + setting(row) : ""));
        for (Activity.Part part : Activity.Part.values()) {
            String header = part.name().toLowerCase(Locale.ROOT);
            table.count(header, "", row -> row.cpuNanos() * row.metric(HotMetric.of(part)) / 100);
        }
        return table.titled(
                "CPU ns of an update: to search the row, prune, write to the heap, the indexes and the WAL, and vacuum");
    }

    @Override
    public List<String> conclusion(Run run) {
        String fillfactor = run.rows().getFirst().key().param("fillfactor");
        return Rows.oncePerData(run.rows()).stream()
                .filter(row -> row.impl().equals(HotSuite.ON)
                        && row.key().param("fillfactor").equals(fillfactor))
                .flatMap(row -> Stream.of(HotSuite.OFF, HotSuite.OF_2007)
                        .filter(baseline -> baseline.equals(HotSuite.OFF) || HotSuite.isStandard(row.key()))
                        .flatMap(baseline -> run.find(row.key().withImpl(baseline)).stream())
                        .map(baseline -> sentence(row, baseline)))
                .toList();
    }

    private static String sentence(Row row, Row baseline) {
        boolean isOfTheThread = baseline.impl().equals(HotSuite.OF_2007)
                && row.op().equals(HotSuite.UPDATE)
                && row.key().param("indexed").equals("false");
        return "With " + setting(row) + ", against " + baseline.impl() + ": HOT "
                + Rows.speed(row, baseline)
                        .map(speed -> "has " + NumberText.withMargin(speed) + " the speed in " + row.op() + "s, and ")
                        .orElse("")
                + "changes the WAL by "
                + NumberText.change(row.metric(HotMetric.WAL_BYTES) / baseline.metric(HotMetric.WAL_BYTES) - 1) + "."
                + (isOfTheThread ? " A whole server with ten clients gave 2.05x in 2007." : "");
    }

    @Override
    public List<Table> details(Run run) {
        Table growth = new Table.Builder<>(Rows.oncePerData(run.rows()))
                .groupedBy(HotView::setting)
                .label("", Row::impl)
                .count("HOT\nupdates", "", HotMetric.HOT_UPDATES)
                .count("heap\npages", "the table's size", HotMetric.HEAP_PAGES)
                .count("index\npages", "the size of its indexes", HotMetric.INDEX_PAGES)
                .number(
                        "mean\nchain",
                        "the versions that a current row has on its page",
                        HotMetric.MEAN_CHAIN_LENGTH,
                        mean -> NumberText.fixed(mean, 3))
                .count("longest\nchain", "the most versions of one row", HotMetric.LONGEST_CHAIN)
                .count("WAL\nbytes", "by our model", HotMetric.WAL_BYTES)
                .titled("After the updates");
        return Details.of(HotSuite.CATALOGUE, run, parts(Rows.timed(Rows.doing(run.rows(), HotSuite.UPDATE))), growth);
    }

    @Override
    public List<Chart> charts(Run run) {
        List<Row> rows = Rows.oncePerData(run.rows());
        Function<Row, String> label = row -> row.impl() + ", " + setting(row);
        ToDoubleFunction<Row> growth = row -> row.metric(HotMetric.HEAP_PAGES)
                - row.metric(HotMetric.HEAP_PAGES_BEFORE)
                + row.metric(HotMetric.INDEX_PAGES)
                - row.metric(HotMetric.INDEX_PAGES_BEFORE);
        List<Chart> charts = List.of(
                Charts.bars("Modelled WAL", "MB", rows, label, row -> row.metric(HotMetric.WAL_BYTES) / 1e6),
                Charts.bars("Growth of heap and indexes", "new pages", rows, label, growth));
        return Lists.concat(charts, Charts.around(List.of(), run, "operation"));
    }

    private static String setting(Row row) {
        return (HotSuite.isStandard(row.key()) ? "pgbench's own transaction, " : "")
                + (row.key().param("indexed").equals("true") ? "an index" : "no index") + " on the balance, fillfactor "
                + row.key().param("fillfactor") + (row.key().param("snapshot").equals("held") ? ", old snapshot" : "");
    }
}
