package pagedyno.bench.buffer;

import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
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

/** Shows a {@code buffer} run. */
final class BufferView implements SuiteView {
    private static final Figure RATE =
            Figure.count("per second", "by the wall clock", CommonMetric.OPERATIONS_PER_SECOND);

    @Override
    public String subject(Run run) {
        return Stream.of(
                                Map.entry(BufferSuite.DROP, "Dropping one relation's pages from"),
                                Map.entry("replace", "Replacing one page in"))
                        .filter(op -> !Rows.doing(run.rows(), op.getKey()).isEmpty())
                        .map(op -> op.getValue() + " a full buffer pool.")
                        .collect(joining(" "))
                + Rows.introduce(run, "PostgreSQL's way on a primary", BufferSuite.SCAN, "drop-scan-native")
                + Rows.introduce(run, "On a standby, since 14", "drop-threshold");
    }

    private static String data(Row row) {
        Map<String, String> params = row.params();
        String work = !row.op().equals(BufferSuite.DROP)
                ? NumberText.count(row.key().number("threads"), "thread")
                : switch (row.workload()) {
                    case "batch" -> params.get("batchSize") + " relations at once";
                    case BufferSuite.THRESHOLD -> "a relation that fills 1/" + params.get("share") + " of it";
                    default -> row.workload() + " of a small table";
                };
        return "a pool of " + params.get("sharedBuffers") + ", " + work
                + ("cold".equals(params.get("cache")) ? ", cold CPU caches" : "");
    }

    @Override
    public List<Table> tables(Run run) {
        return Lists.grouped(Rows.shown(run), Row::op).stream()
                .map(BufferView::table)
                .toList();
    }

    private static Table table(List<Row> rows) {
        String unit = rows.getFirst().op().equals(BufferSuite.DROP) ? "relation" : "page";
        String title = Rows.byData(rows).size() == 1 ? "In " + data(rows.getFirst()) : "";
        Figure freed = Figure.count("buffers", "freed for one relation", BufferMetric.BUFFERS_PER_DROP);
        String beyond = "CPU time beyond that of drop-scan, which keeps no extra structure";
        Figure added = Figure.of("added", beyond, BufferMetric.ADDED_NANOS, NumberText::duration);
        return new SpeedTable(rows, unit, BufferView::data).build(title, RATE, freed, added);
    }

    @Override
    public List<String> conclusion(Run run) {
        List<Row> timed = Rows.timed(run.rows());
        if (timed.isEmpty()) {
            return List.of("Every strategy left the right buffers.");
        }
        List<Row> drops = wholeDrops(run);
        List<Row> onPrimary = Lists.where(drops, row -> !row.impl().matches("drop-(lookup|threshold)"));
        List<List<Row>> sweeps = Lists.grouped(
                Lists.where(timed, BufferView::isOfASweep),
                row -> row.key().withParam("share", "").data());
        return Lists.present(
                Best.fastest("Fastest to drop", drops),
                onPrimary.size() == drops.size()
                        ? Optional.empty()
                        : Best.fastest("Fastest on a primary, which does not know the relation's size", onPrimary),
                sweeps.stream().findFirst().flatMap(BufferView::crossover),
                Best.fastest("Fastest to replace", Rows.doing(timed, "replace")));
    }

    @Override
    public List<Table> details(Run run) {
        DoubleFunction<String> time = seconds -> NumberText.duration(1e9 * seconds);
        Table thousand = new Table.Builder<>(wholeDrops(run))
                .groupedBy(BufferView::data)
                .label("", Row::impl)
                .number("measured", "CPU time, from passes of 1000 relations", BufferMetric.SECONDS_FOR_1000, time)
                .number("scaled", "CPU time, scaled up from shorter passes", BufferMetric.SCALED_SECONDS_FOR_1000, time)
                .titled("Dropping 1000 relations");
        return Details.of(BufferSuite.CATALOGUE, run, thousand);
    }

    /** Both times are linear in the relation's size, so the crossing is interpolated between the sizes around it. */
    private static Optional<String> crossover(List<Row> sweep) {
        String start = "At " + sweep.getFirst().params().get("sharedBuffers") + ", ";
        double lastBlocks = Double.NaN;
        double lastLead = Double.NaN;
        for (List<Row> rows : Rows.byWork(sweep.stream()
                .sorted(Comparator.comparingDouble(BufferMetric.BUFFERS_PER_DROP))
                .toList())) {
            ToDoubleFunction<String> nanos =
                    impl -> Rows.named(rows, impl).map(Row::cpuNanos).orElse(Double.NaN);
            double lead = nanos.applyAsDouble("drop-scan") - nanos.applyAsDouble("drop-lookup");
            double blocks = rows.getFirst().metric(BufferMetric.BUFFERS_PER_DROP);
            if (lead <= 0) {
                double crossing = lastBlocks + (blocks - lastBlocks) * lastLead / (lastLead - lead);
                Row first = rows.getFirst();
                String place = Double.isNaN(crossing)
                        ? "below NBuffers/" + first.params().get("share")
                        : "at about NBuffers/" + NumberText.count(first.metric(BufferMetric.BUFFERS) / crossing);
                return Optional.of(
                        start + "lookups stop beating the scan " + place + "; PostgreSQL switches at NBuffers/32.");
            }
            lastBlocks = blocks;
            lastLead = lead;
        }
        return Double.isNaN(lastLead)
                ? Optional.empty()
                : Optional.of(start + "lookups beat the scan at every size swept; PostgreSQL switches at NBuffers/32.");
    }

    @Override
    public List<Chart> charts(Run run) {
        return Charts.around(List.of(), run, "operation");
    }

    /** The timed drops that are no part of a sweep. */
    private static List<Row> wholeDrops(Run run) {
        return Lists.where(Rows.doing(run.rows(), BufferSuite.DROP), row -> row.timed() && !isOfASweep(row));
    }

    private static boolean isOfASweep(Row row) {
        return row.params().containsKey("share");
    }
}
