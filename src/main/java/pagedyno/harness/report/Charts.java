package pagedyno.harness.report;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import pagedyno.harness.report.Chart.Axis;
import pagedyno.harness.report.Chart.Point;
import pagedyno.harness.report.Chart.Series;
import pagedyno.harness.report.Chart.Style;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.Run;

/** The kinds of chart that several suites use. */
public final class Charts {
    private Charts() {}

    /** One chart for each group of rows that did the same work. */
    public static List<Chart> cpuBars(Run run, String unit) {
        List<Chart> charts = new ArrayList<>();
        for (List<Row> group :
                Rows.byWork(run.rows().stream().filter(Row::timed).toList())) {
            List<Row> rows = group.stream()
                    .sorted(Comparator.comparingDouble(Row::cpuNanos))
                    .toList();
            double scale = rows.getLast().cpuNanos() < 2000 ? 1 : 1e-3;
            charts.add(new Chart(
                    "CPU time for one " + unit + ": "
                            + String.join(
                                    ", ",
                                    Stream.concat(
                                                    Stream.of(rows.getFirst().op()),
                                                    rows.getFirst().key().distinctionsAmong(run.cases()).stream())
                                            .toList()),
                    "Shorter is better. Lines are 95% intervals, and each dot is one round.",
                    new Axis(scale == 1 ? "nanoseconds" : "microseconds", false),
                    null,
                    javaAndNative(
                            rows,
                            row -> new Point(
                                    row.impl(),
                                    row.cpuNanos() * scale,
                                    rows.indexOf(row),
                                    requireNonNull(row.cpuNanosPerOp()).times(scale),
                                    row.forkCpuNanosPerOp().stream()
                                            .map(nanos -> nanos * scale)
                                            .toList()))));
        }
        return charts;
    }

    public static Chart bars(
            String title,
            String caption,
            String axis,
            List<Row> rows,
            Function<Row, String> label,
            ToDoubleFunction<Row> length) {
        return new Chart(
                title,
                caption,
                new Axis(axis, false),
                null,
                javaAndNative(rows, row -> Point.at(label.apply(row), length.applyAsDouble(row), rows.indexOf(row))));
    }

    public static List<Series> javaAndNative(List<Row> rows, Function<Row, Point> point) {
        return Stream.of(
                        new Series("Java", Style.JAVA, points(rows.stream().filter(Row::inJava), point)),
                        new Series("native", Style.NATIVE, points(rows.stream().filter(row -> !row.inJava()), point)))
                .filter(series -> !series.points().isEmpty())
                .toList();
    }

    /** A line for each implementation. */
    public static List<Series> lines(List<Row> rows, ToDoubleFunction<Row> x, ToDoubleFunction<Row> y) {
        return Rows.grouped(rows, Row::impl).stream()
                .map(group -> new Series(
                        group.getFirst().impl(),
                        Style.LINE,
                        points(
                                group.stream().sorted(Comparator.comparingDouble(x)),
                                row -> Point.at("", x.applyAsDouble(row), y.applyAsDouble(row)))))
                .filter(series -> !series.points().isEmpty())
                .toList();
    }

    private static List<Point> points(Stream<Row> rows, Function<Row, Point> point) {
        return rows.map(point).filter(p -> Double.isFinite(p.x() + p.y())).toList();
    }
}
