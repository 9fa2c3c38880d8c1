package pagedyno.report;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import pagedyno.result.CommonMetric;
import pagedyno.result.NumberText;
import pagedyno.result.Row;

/** The columns that most suites' tables share. */
public final class Columns {
    public static final String LEGEND =
            "Speed is the peer's CPU time over the row's, with its 95% interval. New is Java heap allocated.";

    private Columns() {}

    public static Table.Builder<Row> named(List<Row> rows) {
        return new Table.Builder<>(rows)
                .label("implementation", row -> row.impl() + mark(row))
                .label("via", Rows::binding);
    }

    /** Marks a row that had not settled when it was timed. The run's warning says so in words. */
    public static String mark(Row row) {
        return row.metric(CommonMetric.UNSETTLED) > 0 ? "?" : "";
    }

    /** Adds the speed over the peer, the process's CPU share and the allocation. */
    public static Table.Builder<Row> cost(Table.Builder<Row> table, String peer) {
        return table.column("speed over\n" + peer, row -> NumberText.ratio(row.speedup()))
                .column("CPU\n%", row -> NumberText.count(row.metric(CommonMetric.CPU_PERCENT)))
                .column("new\nB/op", row -> NumberText.count(row.metric(CommonMetric.ALLOCATED_BYTES_PER_OP)));
    }

    public static Optional<Row> fastest(List<Row> rows) {
        return rows.stream().filter(Row::timed).min(Comparator.comparingDouble(Row::cpuNanos));
    }

    /** Such as ", 2.10x (2.01-2.19) the speed of lz4-native", or nothing. */
    public static String overPeer(Row row) {
        return row.speedup() == null
                ? ""
                : ", " + NumberText.ratio(row.speedup()) + " the speed of "
                        + row.speedup().over();
    }
}
