package pagedyno.bench.delta;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import pagedyno.bench.Details;
import pagedyno.harness.report.Best;
import pagedyno.harness.report.Chart;
import pagedyno.harness.report.Chart.Axis;
import pagedyno.harness.report.Charts;
import pagedyno.harness.report.Figure;
import pagedyno.harness.report.Rows;
import pagedyno.harness.report.SpeedTable;
import pagedyno.harness.report.SuiteView;
import pagedyno.harness.report.Table;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.Metric;
import pagedyno.harness.result.NumberText;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.Run;
import pagedyno.input.corpus.Updates;

/** Shows a {@code delta} run. */
final class DeltaView implements SuiteView {
    private static final Metric PAYOFF = DeltaMetric.PAYS_OFF_BELOW_MEGABYTES_PER_SECOND;
    private static final Figure RECORD = Figure.of(
            "record\nbytes",
            "the WAL record of one update, with its 65 bytes of headers",
            DeltaMetric.RECORD_BYTES,
            bytes -> NumberText.fixed(bytes, 1));

    @Override
    public String subject(Run run) {
        List<String> workloads = new ArrayList<>(Lists.distinct(Rows.shown(run), Row::workload));
        boolean alsoSweeps = workloads.size() > 1 && workloads.remove(Updates.SWEEP);
        return "Logging an UPDATE as its difference from the old row, "
                + (workloads.size() == 1 ? "on the workload " : "as the mean of the workloads ")
                + String.join(", ", workloads) + "."
                + (alsoSweeps ? " The sweep is not in that, and has its own lines." : "")
                + Rows.introduce(run, "PostgreSQL's own", DeltaCatalogue.PREFIX)
                + Rows.introduce(run, "The whole row, with no delta", DeltaCatalogue.NONE);
    }

    private static Function<Row, String> parameters(Run run) {
        return row -> row.key().distinctionsAmong(run.cases()).stream()
                .filter(word -> word.contains("="))
                .collect(joining(", "));
    }

    private static String name(Row row, Run run) {
        return (row.workload() + " " + parameters(run).apply(row)).strip();
    }

    @Override
    public List<Table> tables(Run run) {
        return List.of(new SpeedTable(WorkloadMeans.of(Rows.shown(run)), "update", parameters(run))
                .build("", Figure.MEGABYTES, RECORD));
    }

    @Override
    public List<String> conclusion(Run run) {
        List<Row> rows = Lists.where(
                WorkloadMeans.of(Rows.shown(run)), row -> !row.impl().equals(DeltaCatalogue.NONE));

        Function<Row, String> share = row ->
                NumberText.percent(row.metric(DeltaMetric.RECORD_BYTES) / row.metric(DeltaMetric.WHOLE_RECORD_BYTES))
                        + " of those with the whole row";
        return Lists.present(
                againstPostgres(rows),
                Best.least("Smallest records", rows, DeltaMetric.RECORD_BYTES, share),
                Best.fastest("Fastest to encode", Rows.doing(rows, "encode")),
                Best.fastest("Fastest to decode", Rows.doing(rows, "decode")));
    }

    /** The encoder with the smallest records, of the first set of parameters. */
    private static Optional<String> againstPostgres(List<Row> means) {
        List<Row> encoders = Lists.where(
                Rows.doing(means, "encode"),
                row -> row.params().equals(means.getFirst().params()));
        Row own = Rows.named(encoders, DeltaCatalogue.PREFIX).orElse(null);
        if (own == null || encoders.size() < 2) {
            return Optional.empty();
        }
        Row best = Collections.min(
                Lists.where(encoders, row -> !row.equals(own)), Comparator.comparingDouble(DeltaMetric.RECORD_BYTES));
        Optional<String> speed = Rows.speed(best, own).map(NumberText::withMargin);
        return Optional.of(best.impl() + " logs " + NumberText.count(best.metric(DeltaMetric.RECORD_BYTES))
                + " bytes where PostgreSQL's " + own.impl() + " logs "
                + NumberText.count(own.metric(DeltaMetric.RECORD_BYTES))
                + speed.map(", and encodes at %s its speed"::formatted).orElse("") + ".");
    }

    @Override
    public List<Table> details(Run run) {
        Table.Builder<List<Row>> bytes = new Table.Builder<>(Rows.byData(run.rows()))
                .label(
                        "workload",
                        "each column has an encoder's record bytes; ! marks where most updates were logged whole",
                        rows -> name(rows.getFirst(), run));
        Function<Row, String> marked = row -> (row.metric(DeltaMetric.REFUSED_PERCENT) >= 50 ? "!" : "")
                + RECORD.text().apply(row);
        for (String impl : Lists.distinct(run.rows(), Row::impl)) {
            String header = impl.replace("delta-", "").replace("-", "-\n");
            bytes.column(header, "", rows -> Rows.named(rows, impl).map(marked).orElse(""));
        }
        Figure whole =
                Figure.percent("logged\nwhole", "updates whose delta saved too little", DeltaMetric.REFUSED_PERCENT);
        String paying = "on a slower device, encoding takes less time than writing the bytes that it saves";
        Figure payoff = Figure.count("pays off\nbelow MB/s", paying, PAYOFF);
        Table speeds = new SpeedTable(Rows.timed(run.rows()), "update", row -> name(row, run))
                .build("Speed by workload", Figure.MEGABYTES, RECORD, whole, payoff);
        return Details.of(DeltaCatalogue.CATALOGUE, run, bytes.titled("Record bytes by workload"), speeds);
    }

    @Override
    public List<Chart> charts(Run run) {
        List<Row> encodes = Rows.doing(Rows.timed(run.rows()), "encode");
        List<Chart> charts = new ArrayList<>();
        for (List<Row> sweep : Lists.grouped(
                Lists.where(encodes, row -> row.params().containsKey("rowLength")), DeltaView::thresholds)) {
            charts.add(new Chart(
                    "Break-even against row length" + thresholds(sweep.getFirst()),
                    "An encoder pays off on devices below its line. Where it saves nothing, it has no point.",
                    new Axis("row length, bytes", true),
                    new Axis("device speed, MB/s", true),
                    Charts.lines(
                            Lists.where(sweep, row -> row.metric(PAYOFF) > 0),
                            row -> row.key().number("rowLength"),
                            PAYOFF)));
        }
        for (List<Row> means : Lists.grouped(
                WorkloadMeans.of(Lists.where(encodes, row -> !row.params().containsKey("rowLength"))), Row::params)) {
            charts.add(Charts.scatter(
                    ("Record size against CPU time " + parameters(run).apply(means.getFirst())).strip(),
                    "Lower and further left is better. Each point is the mean of the timed workloads.",
                    means,
                    "CPU nanoseconds to encode an update",
                    Row::cpuNanos,
                    "record bytes",
                    DeltaMetric.RECORD_BYTES));
        }
        return Charts.around(charts, run, "update");
    }

    private static String thresholds(Row row) {
        return " (minRow=" + row.params().get("minRow") + ", minSaving="
                + row.params().get("minSaving") + ")";
    }
}
