package pagedyno.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import pagedyno.result.Estimate;
import pagedyno.result.Intervals;
import pagedyno.result.NumberText;
import pagedyno.result.Row;

/** Ways to group and name rows. */
public final class Rows {
    private Rows() {}

    /** Groups in order of first appearance. */
    public static List<List<Row>> grouped(List<Row> rows, Function<Row, Object> key) {
        return List.copyOf(rows.stream()
                .collect(groupingBy(key, LinkedHashMap::new, Collectors.toList()))
                .values());
    }

    /** Rows that saw the same data. */
    public static List<List<Row>> byData(List<Row> rows) {
        return grouped(rows, Rows::data);
    }

    /** Rows that did the same thing with the same data. */
    public static List<List<Row>> byWork(List<Row> rows) {
        return grouped(rows, Rows::work);
    }

    public static String data(Row row) {
        return row.workload()
                + row.params().entrySet().stream().map(param -> ", " + param).collect(joining());
    }

    public static String work(Row row) {
        return row.op() + ", " + data(row);
    }

    public static List<Row> where(List<Row> rows, Predicate<Row> test) {
        return rows.stream().filter(test).toList();
    }

    public static Optional<Row> named(List<Row> rows, String impl) {
        return rows.stream().filter(row -> row.impl().equals(impl)).findFirst();
    }

    public static String binding(Row row) {
        return row.binding() == null ? NumberText.NONE : row.binding().toString();
    }

    /** The speed of one implementation over another, with their CPU times summed over all the work that both did. */
    public static Optional<Estimate> summedSpeedup(List<Row> rows, String impl, String over) {
        List<Row> ours = new ArrayList<>();
        List<Row> theirs = new ArrayList<>();
        for (List<Row> group : byWork(where(rows, row -> row.forkCpuNanosPerOp().size() > 1))) {
            if (named(group, impl).isPresent() && named(group, over).isPresent()) {
                ours.add(named(group, impl).orElseThrow());
                theirs.add(named(group, over).orElseThrow());
            }
        }
        return ours.isEmpty()
                ? Optional.empty()
                : Optional.of(Intervals.pairedRatio(sums(theirs), sums(ours), Intervals.ALPHA));
    }

    private static List<Double> sums(List<Row> rows) {
        return IntStream.range(0, rows.getFirst().forkCpuNanosPerOp().size())
                .mapToObj(round -> rows.stream()
                        .mapToDouble(row -> row.forkCpuNanosPerOp().get(round))
                        .sum())
                .toList();
    }
}
