package pagedyno.harness.report;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import pagedyno.harness.result.CommonMetric;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.NumberText;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.Run;
import pagedyno.harness.result.Speedup;

/** A suite's main table: each implementation under the peer that it is set against, with its times for each operation. */
public final class SpeedTable {
    public static final String SPEED = "the peer's CPU time over this row's, ± its 95% margin; above 1x is faster";

    private final List<Row> rows;
    private final String unit;
    private final Function<Row, String> data;

    /** One implementation on one set of data, under a heading. {@code peer} has the rows of the heading's first line. */
    private record Line(String heading, List<Row> rows, List<Row> peer) {
        Optional<Row> row(String op) {
            return find(rows, op);
        }
    }

    /**
     * @param unit what one operation works on, such as "page"
     * @param data names a row's data, as in "on tuples". Rows are set against each other only where this is equal
     */
    public SpeedTable(List<Row> rows, String unit, Function<Row, String> data) {
        this.rows = rows;
        this.unit = unit;
        this.data = data;
    }

    /** {@code results} are the columns that need no timing. */
    public Table build(String title, Figure throughput, Figure... results) {
        Table.Builder<Line> table = new Table.Builder<>(lines())
                .groupedBy(Line::heading)
                .label("", line -> line.rows.getFirst().impl())
                .label("runs as", runsAsMeaning(), line -> Rows.runsAs(line.rows.getFirst()))
                .figures(line -> line.rows.getFirst(), results);
        boolean inNanos = rows.stream().anyMatch(row -> row.cpuNanos() < 100)
                && rows.stream().allMatch(row -> row.cpuNanos() < 100_000);
        Function<Row, String> cpuTime = row -> NumberText.figure(row.cpuNanos() / (inNanos ? 1 : 1000));
        for (String op : Lists.distinct(rows, Row::op)) {
            table.span(op)
                    .linked(
                            inNanos ? "CPU ns" : "CPU µs",
                            "CPU time for one " + unit,
                            line -> line.row(op).map(cpuTime).orElse(""),
                            line -> line.row(op).map(Row::profile).orElse(null))
                    .column(
                            throughput.header(),
                            throughput.meaning(),
                            line -> line.row(op).map(throughput.text()).orElse(""))
                    .column("speed", SPEED, line -> speed(line, op));
        }
        return table.titled(title);
    }

    private String runsAsMeaning() {
        boolean hasC = !rows.stream().allMatch(Row::inJava);
        boolean hasPaths = rows.stream().anyMatch(row -> row.path() != null);
        return "the language" + (hasC ? ", how Java calls the C" : "")
                + (hasPaths ? ", and the instructions chosen on this processor" : "");
    }

    private static String speed(Line line, String op) {
        Optional<Row> row = line.row(op).filter(Row::timed);
        if (row.filter(Row::neverSettled).isPresent()) {
            return "unsettled";
        }
        return row.flatMap(ours -> find(line.peer, op)
                        .flatMap(peer -> ours.equals(peer)
                                ? Optional.of("1")
                                : Rows.speed(ours, peer).map(NumberText::withMargin)))
                .orElse("");
    }

    private static Optional<Row> find(List<Row> rows, String op) {
        return rows.stream().filter(row -> row.op().equals(op)).findFirst();
    }

    private List<Line> lines() {
        List<List<Row>> sets = Lists.grouped(rows, data::apply);
        List<Line> lines = new ArrayList<>();
        for (List<Row> set : sets) {
            String where = sets.size() > 1 ? data.apply(set.getFirst()) : "";
            List<List<Row>> all = Lists.grouped(set, Row::impl);
            List<List<Row>> alone = new ArrayList<>(all);
            for (String name : all.stream()
                    .flatMap(own -> peers(own, all).stream())
                    .distinct()
                    .toList()) {
                List<List<Row>> group = new ArrayList<>(
                        List.of(Lists.where(set, row -> row.impl().equals(name))));
                all.stream().filter(own -> peers(own, all).contains(name)).forEach(group::add);
                alone.removeAll(group);
                addGroup(lines, where, group, "");
            }
            addGroup(lines, where, alone, alone.size() < all.size() ? "without a peer" : "");
        }
        return lines;
    }

    /** A line's main peer, and those of its others that have no peer themselves. */
    private static List<String> peers(List<Row> own, List<List<Row>> all) {
        List<String> named = own.stream()
                .flatMap(row -> row.speedups().stream())
                .map(Speedup::over)
                .distinct()
                .toList();
        return named.stream()
                .filter(name -> all.stream()
                        .anyMatch(peer -> peer.getFirst().impl().equals(name)
                                && (name.equals(named.getFirst())
                                        || peer.stream().allMatch(row -> row.speedup() == null))))
                .toList();
    }

    private static void addGroup(List<Line> lines, String where, List<List<Row>> group, String withoutRatios) {
        boolean hasRatios = group.size() > 1 && group.getFirst().getFirst().timed();
        String heading = Stream.of(
                        where,
                        hasRatios ? "against " + group.getFirst().getFirst().impl() : withoutRatios)
                .filter(part -> !part.isEmpty())
                .collect(joining(", "));
        group.forEach(own -> lines.add(new Line(heading, own, hasRatios ? group.getFirst() : List.of())));
    }

    /** A suite's own tables for {@code --detail}, and then those of every suite. */
    public static List<Table> details(Run run, Table... own) {
        List<Row> timed = Rows.timed(run.rows());
        Table costs = new Table.Builder<>(timed)
                .label("", row -> Rows.name(row, timed))
                .linked("CPU time", "for one operation", row -> NumberText.duration(row.cpuNanos()), Row::profile)
                .figures(
                        row -> row,
                        Figure.count(
                                "JVM's\nCPU %",
                                "all threads' CPU time over the wall time; above 100, the JIT or the collector ran too",
                                CommonMetric.CPU_PERCENT),
                        Figure.count(
                                "bytes\nallocated",
                                "on the Java heap, for one operation",
                                CommonMetric.ALLOCATED_BYTES_PER_OP))
                .titled("Other costs");
        Table peers = new Table.Builder<>(timed.stream()
                        .flatMap(row -> row.otherSpeedups().stream().map(ratio -> Map.entry(row, ratio)))
                        .toList())
                .label("", pair -> Rows.name(pair.getKey(), timed))
                .label("peer", pair -> pair.getValue().over())
                .column(
                        "speed",
                        SPEED,
                        pair -> NumberText.withMargin(pair.getValue().ratio()))
                .titled("Speed against further peers");
        return Lists.concat(List.of(own), List.of(costs, peers));
    }
}
