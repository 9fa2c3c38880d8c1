package pagedyno.harness.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import gg.jte.html.escape.Escape;
import gg.jte.output.StringOutput;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import pagedyno.harness.report.Chart.Point;
import pagedyno.harness.report.Chart.Series;
import pagedyno.harness.report.Chart.Style;
import pagedyno.harness.result.Estimate;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.NumberText;

/** Draws a chart, for the report and for {@code chart.svg} alike. Each mark has its figures as its title. */
final class SvgChart {
    /** A report sets these colours for its theme; a file on its own takes the second of each. */
    private static final String INK = "var(--ink,#1f2328)";

    private static final String FAINT = "var(--faint,#57606a)";
    private static final String RULE = "var(--rule,#e1e4e8)";
    private static final String JAVA = "var(--java,#0072b2)";

    private static final String NATIVE = "var(--native,#d55e00)";

    /** Blue and orange always mean Java and native code, so lines have neither. */
    private static final List<String> COLORS = List.of("#009e73", "#cc79a7", "#a39400", "#8f6bd1", INK);

    private static final List<String> DASHES = List.of("none", "2 3", "9 3 2 3", "12 4");

    /** The width of a letter, generously, and the height of a line. */
    private static final double LETTER = 6.6;

    private static final int LINE = 14;

    private final StringBuilder svg = new StringBuilder();
    private final List<Box> taken = new ArrayList<>();
    private final List<Box> marks = new ArrayList<>();
    private final Chart chart;
    private final int width;

    SvgChart(Chart chart, int width) {
        this.chart = chart;
        this.width = width;
    }

    String svg() {
        int top = legend();
        int bottom = chart.hasBars() ? bars(top) : plot(top);
        text(width / 2.0, bottom + 36, "middle", FAINT, chart.x().name());
        return String.format(Locale.ROOT, """
                <svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d' role='img' font-family='sans-serif' font-size='12'>
                <desc>%s</desc>
                <rect width='100%%' height='100%%' style='fill:var(--paper,white)'/>
                %s</svg>
                """, width, bottom + 46, escape(chart.title()), svg);
    }

    /** Returns where it ends. */
    private int legend() {
        double x = 4;
        int y = LINE;
        for (Series series : chart.series()) {
            double room = 36 + LETTER * series.name().length();
            if (x > 4 && x + room > width) {
                x = 4;
                y += LINE + 4;
            }
            if (isLine(series)) {
                stroke(series, String.format(Locale.ROOT, "M%.1f %dh22", x, y - 4));
            } else {
                marker(series, x + 14, y - 4, 5, "");
            }
            text(x + 26, y, "start", INK, series.name());
            x += room;
        }
        return y + LINE;
    }

    /** Each bar has its label above it, so that none is cut. */
    private int bars(int top) {
        List<Point> bars = chart.series().stream()
                .filter(series -> !isLine(series))
                .flatMap(series -> series.points().stream())
                .sorted(Comparator.comparingDouble(Point::y))
                .toList();
        int bottom = top + (2 * LINE + 4) * bars.size();
        DoubleStream ends = points().mapToDouble(point ->
                point.interval() == null ? point.x() : Math.min(point.interval().high(), 2 * point.x()));
        DoubleStream lengths = DoubleStream.concat(points().mapToDouble(Point::x), DoubleStream.of(0));
        Scale x = Scale.of(chart.x(), DoubleStream.concat(lengths, ends), 10, width - 14);
        upright(x, top, bottom);
        for (Series series : chart.series()) {
            for (Point point : series.points()) {
                if (isLine(series)) {
                    stroke(series, String.format(Locale.ROOT, "M%.1f %dV%d", x.place(point.x()), top, bottom));
                } else {
                    bar(point, x, top + (2 * LINE + 4) * bars.indexOf(point) + LINE + 2, color(series));
                }
            }
        }
        return bottom;
    }

    private void bar(Point point, Scale x, int y, String color) {
        String figure = NumberText.figure(point.x());
        Estimate interval = point.interval();
        String title = point.label() + "\n" + chart.x().name() + ": " + figure
                + (interval == null ? "" : " " + NumberText.interval(interval));
        double length = Math.abs(x.place(point.x()) - x.place(0));
        add(
                "<rect class='mark' x='%.1f' y='%d' width='%.1f' height='12' opacity='.8' style='fill:%s'><title>%s</title></rect>",
                x.place(Math.min(0, point.x())), y, length, color, escape(title));
        text(10, y - 3, "start", INK, point.label() + ": " + figure);
        if (interval != null) {
            line(INK, "M%.1f %dv8m0-4H%.1fm0-4v8", x.place(interval.low()), y + 2, x.place(interval.high()));
        }
        for (double fork : point.forks()) {
            add("<circle cx='%.1f' cy='%d' r='1.5' pointer-events='none' style='fill:%s'/>", x.place(fork), y + 6, INK);
        }
    }

    private void line(String color, String path, Object... values) {
        add("<path d='" + path + "' fill='none' pointer-events='none' style='stroke:" + color + "'/>", values);
    }

    private int plot(int top) {
        int bottom = top + 360;
        Chart.Axis upward = requireNonNull(chart.y());
        Scale x = Scale.of(chart.x(), points().mapToDouble(Point::x), 62, width - 14);
        Scale y = Scale.of(upward, points().mapToDouble(Point::y), bottom, top).fromARoundValue();
        upright(x, top, bottom);
        for (double tick : y.ticksFromStart()) {
            line(RULE, "M%.1f %.1fH%.1f", x.from(), y.place(tick), x.to());
            text(x.from() - 6, y.place(tick) + 4, "end", FAINT, y.label(tick));
        }
        add(
                "<text transform='translate(12 %d) rotate(-90)' text-anchor='middle' style='fill:%s'>%s</text>",
                (top + bottom) / 2, FAINT, escape(upward.name()));
        Function<Point, String> pixels =
                point -> String.format(Locale.ROOT, "%.1f %.1f", x.place(point.x()), y.place(point.y()));
        for (Series line : Lists.where(chart.series(), SvgChart::isLine)) {
            stroke(line, line.points().stream().map(pixels).collect(joining("L", "M", "")));
        }
        points().filter(point -> !point.label().isEmpty()).forEach(point -> {
            taken.add(new Box(x.place(point.x()) - 5, y.place(point.y()) - 5, 10, 10));
            marks.add(around(x.place(point.x()), y.place(point.y())));
        });
        boolean labels = !chart.series().stream().allMatch(SvgChart::isLine);
        Box area = new Box(x.from(), top - 6, width - x.from(), bottom - top + 6);
        for (Series series : Lists.where(chart.series(), one -> one.style() != Style.GUIDE)) {
            double radius = series.points().size() > 12 ? 1.5 : 3;
            for (Point point : series.points()) {
                String title = ((isLine(series) ? series.name() + " " : "") + point.label()).strip() + "\n"
                        + chart.x().name() + ": " + x.label(point.x()) + "\n" + upward.name() + ": "
                        + y.label(point.y());
                marker(
                        series,
                        x.place(point.x()),
                        y.place(point.y()),
                        point.label().isEmpty() ? radius : 5,
                        title);
                if (labels && !point.label().isEmpty()) {
                    label(point.label(), x.place(point.x()), y.place(point.y()), color(series), area);
                }
            }
        }
        return bottom;
    }

    private void upright(Scale x, int top, int bottom) {
        for (double tick : x.ticks()) {
            line(RULE, "M%.1f %dV%d", x.place(tick), top, bottom);
            text(x.place(tick), bottom + 16, "middle", FAINT, x.label(tick));
        }
    }

    private static Box around(double x, double y) {
        return new Box(x - 20, y - 7, 40, 14);
    }

    /** Takes the nearest free place, and draws a line to it unless that is right beside the point. */
    private void label(String label, double x, double y, String color, Box area) {
        double length = LETTER * label.length();
        List<Box> places = IntStream.range(0, 24)
                .map(i -> (i + 1) / 2 * (i % 2 == 0 ? LINE : -LINE))
                .boxed()
                .<Box>flatMap(
                        shift -> Stream.of(x + 9, x - 9 - length).map(left -> new Box(left, y - 6 + shift, length, 12)))
                .filter(area::contains)
                .toList();
        Box place = places.stream()
                .filter(free -> taken.stream().noneMatch(free::intersects))
                // Beside another point, it would seem to be that one's.
                .min(Comparator.comparing(free ->
                        marks.stream().anyMatch(mark -> !mark.equals(around(x, y)) && mark.intersects(free))))
                .orElse(new Box(x + 9, y - 6, length, 12));
        taken.add(place);
        boolean isRight = place.left() > x;
        double edge = isRight ? place.left() : place.right();
        if (Math.abs(place.middle() - y) > 1) {
            add(
                    "<path class='leader' d='M%.1f %.1fL%.1f %.1f' stroke-width='.7' pointer-events='none' style='stroke:%s'/>",
                    x, y, edge, place.middle(), color);
        }
        text(edge, place.top() + 10, isRight ? "start" : "end", color, label);
    }

    private void marker(Series series, double x, double y, double radius, String title) {
        add(
                "<rect%s x='%.1f' y='%.1f' width='%.1f' height='%.1f' rx='%.1f' style='fill:%s'>%s</rect>",
                title.isEmpty() ? "" : " class='mark'",
                x - radius,
                y - radius,
                2 * radius,
                2 * radius,
                series.style() == Style.NATIVE ? 0 : radius,
                color(series),
                title.isEmpty() ? "" : "<title>" + escape(title) + "</title>");
    }

    /** Past the last colour, lines differ by their dashes. */
    private void stroke(Series series, String path) {
        String dashes = series.style() == Style.GUIDE
                ? "5 4"
                : DASHES.get(chart.series().indexOf(series) / COLORS.size() % DASHES.size());
        add(
                "<path d='%s' fill='none' stroke-width='1.5' stroke-dasharray='%s' style='stroke:%s'/>",
                path.equals("M") ? "" : path, dashes, color(series));
    }

    private String color(Series series) {
        return switch (series.style()) {
            case JAVA -> JAVA;
            case NATIVE -> NATIVE;
            case LINE -> COLORS.get(chart.series().indexOf(series) % COLORS.size());
            case GUIDE, PLAIN -> FAINT;
        };
    }

    private static boolean isLine(Series series) {
        return series.style() == Style.LINE || series.style() == Style.GUIDE;
    }

    private Stream<Point> points() {
        return chart.series().stream().flatMap(series -> series.points().stream());
    }

    private void text(double x, double y, String anchor, String color, String text) {
        add(
                "<text x='%.1f' y='%.1f' text-anchor='%s' pointer-events='none' style='fill:%s'>%s</text>",
                x, y, anchor, color, escape(text));
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency of its own.
    private void add(String format, Object... values) {
        svg.append(String.format(Locale.ROOT, format, values)).append('\n');
    }

    private static String escape(String text) {
        StringOutput escaped = new StringOutput();
        Escape.htmlContent(text, escaped);
        return escaped.toString();
    }
}
