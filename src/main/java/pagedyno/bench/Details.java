package pagedyno.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import pagedyno.harness.report.Rows;
import pagedyno.harness.report.SpeedTable;
import pagedyno.harness.report.Table;
import pagedyno.harness.result.CommonMetric;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.NumberText;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.Run;
import pagedyno.harness.result.Speedup;
import pagedyno.harness.suite.Catalogue;

/** The tables that {@code --detail} adds in every suite. */
public final class Details {
    private Details() {}

    /** With a suite's own in their middle. */
    public static List<Table> of(Catalogue<?> catalogue, Run run, Table... own) {
        List<String> known = Lists.where(
                Lists.distinct(run.rows(), Row::impl),
                name -> catalogue.find(name).isPresent());
        Table rows = new Table.Builder<>(known)
                .label("", name -> name)
                .label("what it is", name -> catalogue.get(name).description())
                .titled("The rows");
        List<Row> timed = Rows.timed(run.rows());
        Table costs = new Table.Builder<>(timed)
                .label("", row -> Rows.name(row, timed))
                .linked("CPU time", "for one operation", row -> NumberText.duration(row.cpuNanos()), Row::profile)
                .count(
                        "JVM's\nCPU %",
                        "all threads' CPU time over the wall time; above 100, the JIT or the collector ran too",
                        CommonMetric.CPU_PERCENT)
                .count("bytes\nallocated", "on the Java heap, for one operation", CommonMetric.ALLOCATED_BYTES_PER_OP)
                .titled("Other costs");
        List<Map.Entry<Row, Speedup>> ratios = new ArrayList<>();
        timed.forEach(row -> row.otherSpeedups().forEach(ratio -> ratios.add(Map.entry(row, ratio))));
        Table peers = new Table.Builder<>(ratios)
                .label("", pair -> Rows.name(pair.getKey(), timed))
                .label("peer", pair -> pair.getValue().over())
                .column("speed", SpeedTable.SPEED, pair -> NumberText.withMargin(pair.getValue()))
                .titled("Speed against further peers");
        return Lists.concat(List.of(rows), List.of(own), List.of(costs, peers));
    }
}
