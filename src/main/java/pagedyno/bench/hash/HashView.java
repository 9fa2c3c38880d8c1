package pagedyno.bench.hash;

import java.util.List;
import java.util.Optional;
import pagedyno.bench.Details;
import pagedyno.harness.report.Best;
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

/** Shows a {@code hash} run. */
final class HashView implements SuiteView {
    private static final Figure SIZE = Figure.of(
            "size",
            "what pglz would store with the matches found, as a share of the input",
            CommonMetric.SIZE_RATIO,
            NumberText::percent);

    @Override
    public String subject(Run run) {
        return "A compressor's history table: entering a block (insert), and finding its matches (match)."
                + Rows.introduce(run, "PostgreSQL's design, that of pglz", "hash-native", "hash-pglz");
    }

    private static String data(Row row) {
        return "on " + NumberText.count(row.metric(HashMetric.BLOCKS))
                + (row.workload().equals(HashSuite.TUPLES) ? " tuples" : " pages (" + row.workload() + ")") + ", "
                + NumberText.count(1L << row.key().number("bits"), "bucket");
    }

    private static boolean stamps(Row row) {
        return "stamp".equals(row.params().get("reset"));
    }

    /** A row with stamps stands beside its twin that clears the table, where there is one. */
    private static List<Row> main(Run run) {
        List<Row> rows = Rows.shown(run);
        return Lists.where(rows, row -> !stamps(row) || twin(rows, row, "clear").isEmpty());
    }

    private static Optional<Row> twin(List<Row> rows, Row row, String reset) {
        return Lists.find(
                rows,
                other -> other.impl().equals(row.impl())
                        && data(other).equals(data(row))
                        && reset.equals(other.params().get("reset")));
    }

    @Override
    public List<Table> tables(Run run) {
        List<Row> rows = main(run);
        boolean onlyStamps = rows.stream().anyMatch(HashView::stamps);
        Figure stamped = new Figure(
                "stamps",
                "CPU µs to insert where old entries are told by a stamp, and not cleared",
                row -> twin(onlyStamps ? List.of() : run.rows(), row, "stamp")
                        .map(other -> NumberText.figure(other.cpuNanos() / 1000))
                        .orElse(""));
        String title =
                (Lists.grouped(rows, HashView::data).size() > 1 ? "" : "Measured " + data(rows.getFirst()) + ". ")
                        + (onlyStamps ? "Old entries are told by a stamp, and not cleared. " : "")
                        + (Rows.named(rows, HashSuite.GREEDY).isEmpty()
                                ? ""
                                : HashSuite.GREEDY
                                        + " inserts as it matches, has 4,096 buckets, and keeps to no limit of pglz.");
        return List.of(
                new SpeedTable(rows, "block", HashView::data).build(title.strip(), Figure.MEGABYTES, SIZE, stamped));
    }

    @Override
    public List<String> conclusion(Run run) {
        List<Row> rows = main(run);
        return Lists.present(
                Best.least("Smallest output from its matches", rows, CommonMetric.SIZE_RATIO, SIZE.text()),
                Best.fastest("Fastest to insert", Rows.doing(rows, "insert")),
                Best.fastest("Fastest to match", Rows.doing(rows, HashSuite.MATCH)));
    }

    @Override
    public List<Table> details(Run run) {
        record Counted(String data, String impl) {}
        Table spread = new Table.Builder<>(Lists.oncePer(run.rows(), row -> new Counted(data(row), row.impl())))
                .groupedBy(HashView::data)
                .label("", Row::impl)
                .label("used by", "a table that no codec uses is there to compare hash functions", HashView::usedBy)
                .figures(row -> row, SIZE)
                .percent("buckets\nused", "those that hold a position after one block", HashMetric.BUCKET_USE_PERCENT)
                .number(
                        "mean\nchain",
                        "positions in a used bucket; a table with one slot keeps only the newest",
                        HashMetric.MEAN_CHAIN,
                        NumberText::figure)
                .count("longest\nchain", "the most positions in one bucket", HashMetric.LONGEST_CHAIN)
                .titled("How evenly the hashes spread");
        Table stamps = new SpeedTable(
                        Lists.where(run.rows(), row -> row.timed() && stamps(row)), "block", HashView::data)
                .build("Inserting with stamps", Figure.MEGABYTES);
        return Details.of(HashSuite.CATALOGUE, run, spread, stamps);
    }

    @Override
    public List<Chart> charts(Run run) {
        return Charts.around(
                Rows.byWork(main(run)).stream().map(HashView::chart).toList(), run, "block");
    }

    private static String usedBy(Row row) {
        boolean isForComparison = HashSuite.CATALOGUE
                .find(row.impl())
                .filter(entry -> entry.has(HashSuite.Shape.FOR_COMPARISON))
                .isPresent();
        return isForComparison ? "no codec" : row.inJava() ? "a codec" : "";
    }

    private static Chart chart(List<Row> rows) {
        return Charts.scatter(
                "Size against the cost to " + rows.getFirst().op() + ", " + data(rows.getFirst()),
                "Lower and further left is better. A fast, bad hash sits at the top left.",
                rows,
                "CPU nanoseconds a byte",
                HashMetric.NANOS_PER_BYTE,
                "size that the matches give",
                CommonMetric.SIZE_RATIO);
    }
}
