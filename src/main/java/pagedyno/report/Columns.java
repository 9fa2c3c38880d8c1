package pagedyno.report;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import pagedyno.result.Row;
import pagedyno.result.Words;

/** The columns that most suites' tables share. */
final class Columns {
    static final String LEGEND =
            "Speed is the peer's CPU time over the row's, with its 95% interval. New is Java heap allocated.";

    private Columns() {}

    static Table.Builder<Row> named(List<Row> rows) {
        return new Table.Builder<>(rows).label("implementation", Row::impl).label("via", Rows::binding);
    }

    /** Adds the speed over the peer, the process's CPU share and the allocation. */
    static Table.Builder<Row> cost(Table.Builder<Row> table, String peer) {
        return table.column("speed over\n" + peer, row -> Words.ratio(row.speedup()))
                .column("CPU\n%", row -> Words.count(row.metric("cpuPercent")))
                .column("new\nB/op", row -> Words.count(row.metric("allocatedBytesPerOp")));
    }

    static Optional<Row> fastest(List<Row> rows) {
        return rows.stream().filter(Row::timed).min(Comparator.comparingDouble(Row::cpuNanos));
    }

    /** Such as ", 2.10x (2.01-2.19) the speed of lz4-native", or nothing. */
    static String overPeer(Row row) {
        return row.speedup() == null
                ? ""
                : ", " + Words.ratio(row.speedup()) + " the speed of "
                        + row.speedup().over();
    }
}
