package pagedyno.harness.report;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.NumberText;
import pagedyno.harness.result.Row;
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
            return Lists.find(rows, row -> row.op().equals(op));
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
        Row row = line.row(op).filter(Row::timed).orElse(null);
        Row peer = Lists.find(line.peer, one -> one.op().equals(op)).orElse(null);
        if (row != null && row.neverSettled()) {
            return "unsettled";
        }
        if (row == null || peer == null) {
            return "";
        }
        return row.equals(peer)
                ? "1"
                : Rows.speed(row, peer).map(NumberText::withMargin).orElse("");
    }

    private List<Line> lines() {
        List<List<Row>> sets = Lists.grouped(rows, data::apply);
        List<Line> lines = new ArrayList<>();
        for (List<Row> set : sets) {
            String where = sets.size() > 1 ? data.apply(set.getFirst()) : "";
            List<List<Row>> all = Lists.grouped(set, Row::impl);
            List<List<Row>> alone = new ArrayList<>(all);
            Set<String> names = new LinkedHashSet<>();
            all.forEach(own -> names.addAll(peers(own, set)));
            for (String name : names) {
                List<List<Row>> group = new ArrayList<>();
                group.add(Lists.where(set, row -> row.impl().equals(name)));
                group.addAll(Lists.where(all, own -> peers(own, set).contains(name)));
                alone.removeAll(group);
                addGroup(lines, where, group, "");
            }
            addGroup(lines, where, alone, alone.size() < all.size() ? "without a peer" : "");
        }
        return lines;
    }

    /** A line's main peer, and those of its others that have no peer themselves. */
    private static List<String> peers(List<Row> own, List<Row> all) {
        List<String> named = Lists.distinct(
                own.stream().flatMap(row -> row.speedups().stream()).toList(), Speedup::over);
        return Lists.where(named, name -> {
            List<Row> peer = Lists.where(all, row -> row.impl().equals(name));
            return !peer.isEmpty()
                    && (name.equals(named.getFirst()) || peer.stream().allMatch(row -> row.speedup() == null));
        });
    }

    private static void addGroup(List<Line> lines, String where, List<List<Row>> group, String withoutRatios) {
        boolean hasRatios = group.size() > 1 && group.getFirst().getFirst().timed();
        String against = hasRatios ? "against " + group.getFirst().getFirst().impl() : withoutRatios;
        String heading = where + (where.isEmpty() || against.isEmpty() ? "" : ", ") + against;
        group.forEach(own -> lines.add(new Line(heading, own, hasRatios ? group.getFirst() : List.of())));
    }
}
