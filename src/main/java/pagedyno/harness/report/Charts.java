package pagedyno.harness.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import pagedyno.harness.report.Chart.Axis;
import pagedyno.harness.report.Chart.Point;
import pagedyno.harness.report.Chart.Series;
import pagedyno.harness.report.Chart.Style;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.CommonMetric;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.NumberText;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.Run;

/** The kinds of chart that several suites use. */
public final class Charts {
    private Charts() {}

    /** A suite's own charts, between those that every suite has. */
    public static List<Chart> around(List<Chart> own, Run run, String unit) {
        return around(own, run, unit, Map.of());
    }

    /** {@code axes} has words for the parameters that are sizes in bytes. */
    public static List<Chart> around(List<Chart> own, Run run, String unit, Map<String, String> axes) {
        return Lists.concat(curves(run, unit, axes), own, cpuBars(run, unit));
    }

    /** A labelled point for each row. The x axis is logarithmic. */
    public static Chart scatter(
            String title,
            String caption,
            List<Row> rows,
            String across,
            ToDoubleFunction<Row> x,
            String upward,
            ToDoubleFunction<Row> y) {
        return new Chart(
                title,
                caption,
                new Axis(across, true),
                new Axis(upward, false),
                javaAndNative(rows, row -> Point.at(row.impl(), x.applyAsDouble(row), y.applyAsDouble(row))));
    }

    /** One chart for each group of rows that did the same work. */
    static List<Chart> cpuBars(Run run, String unit) {
        List<Chart> charts = new ArrayList<>();
        for (List<Row> group : Rows.byWork(Rows.timed(run.rows()))) {
            List<Row> rows = group.stream()
                    .sorted(Comparator.comparingDouble(Row::cpuNanos))
                    .toList();
            double scale = rows.getLast().cpuNanos() < 2000 ? 1 : 1e-3;
            charts.add(new Chart(
                    "CPU time for one " + unit + ": "
                            + String.join(
                                    ", ",
                                    rows.getFirst()
                                            .key()
                                            .name(run.cases(), rows.getFirst().op())),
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

    /** A chart over each parameter that has several numbers as its values, for each operation and whatever else differs. */
    static List<Chart> curves(Run run, String unit, Map<String, String> axes) {
        List<Row> timed = Rows.timed(run.rows());
        List<Case> cases = timed.stream().map(Row::key).toList();
        List<Chart> charts = new ArrayList<>();
        for (String name : timed.stream()
                .flatMap(row -> row.params().keySet().stream())
                .distinct()
                .toList()) {
            ToDoubleFunction<Row> x = row -> NumberText.parseBytes(row.params().getOrDefault(name, ""));
            Function<Row, String> work = row -> row.key().name(cases, row.op()).stream()
                    .filter(word -> !word.startsWith(name + "="))
                    .collect(joining(", "));
            for (List<Row> rows : Lists.grouped(Lists.where(timed, row -> x.applyAsDouble(row) > 0), work::apply)) {
                boolean hasBytes = rows.getFirst().metric(CommonMetric.MEGABYTES_PER_SECOND) > 0;
                boolean inMegabytes = rows.stream().allMatch(row -> x.applyAsDouble(row) >= 1 << 20);
                if (rows.stream().mapToDouble(x).distinct().count() > 1) {
                    charts.add(new Chart(
                            (hasBytes ? "Speed by " : "Time by ") + axes.getOrDefault(name, name) + ": "
                                    + work.apply(rows.getFirst()),
                            hasBytes ? "Higher is better." : "Lower is better.",
                            new Axis(
                                    axes.getOrDefault(name, name)
                                            + (inMegabytes ? ", MB" : axes.containsKey(name) ? ", bytes" : ""),
                                    true),
                            new Axis(hasBytes ? "MB/s" : "CPU µs for one " + unit, true),
                            lines(
                                    rows,
                                    row -> x.applyAsDouble(row) / (inMegabytes ? 1 << 20 : 1),
                                    row -> hasBytes
                                            ? row.metric(CommonMetric.MEGABYTES_PER_SECOND)
                                            : row.cpuNanos() / 1e3)));
                }
            }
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
        List<Series> series = new ArrayList<>();
        series.add(new Series("Java", Style.JAVA, points(rows.stream().filter(Row::inJava), point)));
        series.add(new Series("native", Style.NATIVE, points(rows.stream().filter(row -> !row.inJava()), point)));
        series.removeIf(one -> one.points().isEmpty());
        return series;
    }

    /** A line for each implementation. */
    public static List<Series> lines(List<Row> rows, ToDoubleFunction<Row> x, ToDoubleFunction<Row> y) {
        return Lists.grouped(rows, Row::impl).stream()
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
