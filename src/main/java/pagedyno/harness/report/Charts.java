package pagedyno.harness.report;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.report.Chart.Axis;
import pagedyno.harness.report.Chart.Point;
import pagedyno.harness.report.Chart.Series;
import pagedyno.harness.report.Chart.Style;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.CommonMetric;
import pagedyno.harness.result.Estimate;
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
        List<Row> timed = Rows.timed(run.rows());
        List<Chart> charts = new ArrayList<>();
        for (String name : timed.stream()
                .flatMap(row -> row.params().keySet().stream())
                .distinct()
                .toList()) {
            charts.addAll(curves(timed, name, axes.get(name), unit));
        }
        charts.addAll(own);
        Rows.byWork(timed).forEach(rows -> charts.add(cpuBars(rows, run, unit)));
        return charts;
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
        List<Series> points =
                javaAndNative(rows, row -> Point.at(row.impl(), x.applyAsDouble(row), y.applyAsDouble(row)));
        return new Chart(title, caption, new Axis(across, true), new Axis(upward, false), points);
    }

    /** For rows that did the same work. */
    private static Chart cpuBars(List<Row> group, Run run, String unit) {
        List<Row> rows = new ArrayList<>(group);
        rows.sort(Comparator.comparingDouble(Row::cpuNanos));
        double scale = rows.getLast().cpuNanos() < 2000 ? 1 : 1e-3;
        List<Series> bars = javaAndNative(rows, row -> {
            Estimate time = requireNonNull(row.cpuNanosPerOp()).times(scale);
            List<Double> rounds =
                    row.forkCpuNanosPerOp().stream().map(nanos -> nanos * scale).toList();
            return new Point(row.impl(), time.value(), rows.indexOf(row), time, rounds);
        });
        Case work = rows.getFirst().key();
        String title = "CPU time for one " + unit + ": " + String.join(", ", work.name(run.cases(), work.op()));
        String caption = "Shorter is better. Lines are 95% intervals, and each dot is one round.";
        return Chart.ofBars(title, caption, scale == 1 ? "nanoseconds" : "microseconds", bars);
    }

    /** Over a parameter that has several numbers as its values: one for each operation, and whatever else differs. */
    private static List<Chart> curves(List<Row> timed, String name, @Nullable String asBytes, String unit) {
        List<Case> cases = Lists.distinct(timed, Row::key);
        String words = requireNonNullElse(asBytes, name);
        ToDoubleFunction<Row> value = row -> NumberText.parseBytes(row.params().getOrDefault(name, ""));
        Function<Row, String> work = row ->
                String.join(", ", Lists.where(row.key().name(cases, row.op()), word -> !word.startsWith(name + "=")));
        List<Chart> charts = new ArrayList<>();
        Lists.byKey(Lists.where(timed, row -> value.applyAsDouble(row) > 0), work)
                .forEach((title, rows) -> {
                    int scale = rows.stream().allMatch(row -> value.applyAsDouble(row) >= 1 << 20) ? 1 << 20 : 1;
                    ToDoubleFunction<Row> x = row -> value.applyAsDouble(row) / scale;
                    Axis across = new Axis(words + (scale > 1 ? ", MB" : asBytes != null ? ", bytes" : ""), true);
                    if (rows.stream().mapToDouble(x).distinct().count() < 2) {
                        return;
                    }
                    if (rows.getFirst().metric(CommonMetric.MEGABYTES_PER_SECOND) > 0) {
                        List<Series> speeds = lines(rows, x, CommonMetric.MEGABYTES_PER_SECOND);
                        charts.add(new Chart(
                                "Speed by " + words + ": " + title,
                                "Higher is better.",
                                across,
                                new Axis("MB/s", true),
                                speeds));
                    } else {
                        List<Series> times = lines(rows, x, row -> row.cpuNanos() / 1e3);
                        Axis upward = new Axis("CPU µs for one " + unit, true);
                        charts.add(new Chart(
                                "Time by " + words + ": " + title, "Lower is better.", across, upward, times));
                    }
                });
        return charts;
    }

    /** Where shorter is better. */
    public static Chart bars(
            String title, String axis, List<Row> rows, Function<Row, String> label, ToDoubleFunction<Row> length) {
        List<Series> bars =
                javaAndNative(rows, row -> Point.at(label.apply(row), length.applyAsDouble(row), rows.indexOf(row)));
        return Chart.ofBars(title, "Shorter is better.", axis, bars);
    }

    public static List<Series> javaAndNative(List<Row> rows, Function<Row, Point> point) {
        List<Series> series = new ArrayList<>();
        add(series, "Java", Style.JAVA, rows.stream().filter(Row::inJava).map(point));
        add(
                series,
                "native",
                Style.NATIVE,
                rows.stream().filter(row -> !row.inJava()).map(point));
        return series;
    }

    /** A line for each implementation. */
    public static List<Series> lines(List<Row> rows, ToDoubleFunction<Row> x, ToDoubleFunction<Row> y) {
        List<Series> series = new ArrayList<>();
        Lists.byKey(rows, Row::impl).forEach((impl, own) -> {
            Stream<Point> points = own.stream().map(row -> Point.at("", x.applyAsDouble(row), y.applyAsDouble(row)));
            add(series, impl, Style.LINE, points.sorted(Comparator.comparingDouble(Point::x)));
        });
        return series;
    }

    /** Unless none of its points was measured. */
    private static void add(List<Series> series, String name, Style style, Stream<Point> points) {
        List<Point> known =
                points.filter(point -> Double.isFinite(point.x() + point.y())).toList();
        if (!known.isEmpty()) {
            series.add(new Series(name, style, known));
        }
    }
}
