package pagedyno.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import gg.jte.html.escape.Escape;
import gg.jte.output.StringOutput;
import java.awt.geom.Rectangle2D;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import pagedyno.report.Chart.Point;
import pagedyno.report.Chart.Series;
import pagedyno.report.Chart.Style;

/** A chart with two axes as a still picture, for places that run no script, such as a README. */
final class SvgChart {
    private static final int WIDTH = 820;
    private static final int HEIGHT = 460;
    private static final int LEFT = 70;
    private static final int RIGHT = WIDTH - 150;
    private static final int TOP = 50;
    private static final int BOTTOM = HEIGHT - 55;
    private static final String INK = "#57606a";
    private static final List<String> COLORS =
            List.of("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#b8860b", "#56b4e9", "#7b52ab", "#555555");

    private final StringBuilder svg = new StringBuilder();
    private final List<Rectangle2D> taken = new ArrayList<>();
    private final Chart chart;
    private final Scale x;
    private final Scale y;

    private record Scale(boolean log, double min, double max, double step, int from, int to) {
        static Scale of(boolean log, DoubleStream values, int from, int to) {
            DoubleSummaryStatistics range =
                    values.map(v -> log ? Math.log10(v) : v).summaryStatistics();
            double span = Math.max(range.getMax() - range.getMin(), log ? 0.5 : Math.abs(range.getMax()) / 10 + 1e-9);
            double power = Math.pow(10, Math.floor(Math.log10(span / 2)));
            double step = span / power > 12 ? 5 * power : span / power > 6 ? 2 * power : power;
            return new Scale(log, range.getMin() - span / 12, range.getMax() + span / 12, step, from, to);
        }

        double place(double value) {
            return from + ((log ? Math.log10(value) : value) - min) / (max - min) * (to - from);
        }

        double[] ticks() {
            if (!log) {
                return LongStream.rangeClosed((long) Math.ceil(min / step), (long) Math.floor(max / step))
                        .mapToDouble(i -> (double) i * step)
                        .toArray();
            }
            return IntStream.rangeClosed((int) Math.floor(min), (int) max + 1)
                    .mapToDouble(power -> Math.pow(10, power))
                    .flatMap(power ->
                            max - min > 3 ? DoubleStream.of(power) : DoubleStream.of(power, 2 * power, 5 * power))
                    .filter(tick -> Math.log10(tick) >= min && Math.log10(tick) <= max)
                    .toArray();
        }
    }

    SvgChart(Chart chart) {
        this.chart = chart;
        x = Scale.of(chart.x().log(), points().mapToDouble(Point::x), LEFT, RIGHT);
        y = Scale.of(requireNonNull(chart.y()).log(), points().mapToDouble(Point::y), BOTTOM, TOP);
    }

    String svg() {
        add(
                "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d' font-family='sans-serif' font-size='12'>",
                WIDTH, HEIGHT);
        add("<rect width='%d' height='%d' rx='6' fill='white'/>", WIDTH, HEIGHT);
        add("<text x='%d' y='28' font-size='15' font-weight='bold'>%s</text>", LEFT, escape(chart.title()));
        axes();
        points().forEach(p -> taken.add(new Rectangle2D.Double(x.place(p.x()) - 5, y.place(p.y()) - 5, 10, 10)));
        for (int index = 0; index < chart.series().size(); index++) {
            draw(chart.series().get(index), index);
        }
        return svg + "</svg>\n";
    }

    private void axes() {
        for (double tick : x.ticks()) {
            add("<path d='M%.1f %dV%d' stroke='#e4e7eb'/>", x.place(tick), TOP, BOTTOM);
            text(x.place(tick), BOTTOM + 18, "middle", INK, tickLabel(tick));
        }
        for (double tick : y.ticks()) {
            add("<path d='M%d %.1fH%d' stroke='#e4e7eb'/>", LEFT, y.place(tick), RIGHT);
            text(LEFT - 8, y.place(tick) + 4, "end", INK, tickLabel(tick));
        }
        text((LEFT + RIGHT) / 2.0, HEIGHT - 14, "middle", INK, chart.x().name());
        add(
                "<text transform='translate(18 %d) rotate(-90)' text-anchor='middle' fill='%s'>%s</text>",
                (TOP + BOTTOM) / 2, INK, escape(requireNonNull(chart.y()).name()));
    }

    private void draw(Series series, int index) {
        String color = switch (series.style()) {
            case JAVA -> COLORS.get(0);
            case NATIVE -> COLORS.get(1);
            case LINE -> COLORS.get(index % COLORS.size());
            case GUIDE -> "#8c959f";
        };
        text(RIGHT + 30, TOP + 14 + 18 * index, "start", color, series.name());
        if (series.style() == Style.LINE || series.style() == Style.GUIDE) {
            String dashes = series.style() == Style.GUIDE ? "5 4" : "none";
            String path = series.points().stream()
                    .map(p -> String.format(Locale.ROOT, "%.1f %.1f", x.place(p.x()), y.place(p.y())))
                    .collect(joining("L"));
            add(
                    "<path d='M%sM%d %dh14' fill='none' stroke='%s' stroke-width='1.5' stroke-dasharray='%s'/>",
                    path, RIGHT + 11, TOP + 10 + 18 * index, color, dashes);
            return;
        }
        marker(series.style(), RIGHT + 18, TOP + 10 + 18 * index, color);
        for (Point point : series.points()) {
            marker(series.style(), x.place(point.x()), y.place(point.y()), color);
            label(point, color);
        }
    }

    private void marker(Style style, double atX, double atY, String color) {
        add(
                "<rect x='%.1f' y='%.1f' width='10' height='10' rx='%d' fill='%s'/>",
                atX - 5, atY - 5, style == Style.JAVA ? 5 : 0, color);
    }

    /** Takes the first free place around the point. */
    private void label(Point point, String color) {
        double width = 6.4 * point.label().length();
        double atX = x.place(point.x());
        double atY = y.place(point.y());
        List<Rectangle2D> places = IntStream.of(0, -12, 12, -24, 24)
                .boxed()
                .<Rectangle2D>flatMap(shift -> Stream.of(atX + 8, atX - 8 - width)
                        .map(left -> new Rectangle2D.Double(left, atY - 6 + shift, width, 12)))
                .filter(place -> place.getX() > LEFT - 4)
                .toList();
        Rectangle2D place = places.stream()
                .filter(free -> taken.stream().noneMatch(free::intersects))
                .findFirst()
                .orElse(places.getFirst());
        taken.add(place);
        boolean isRight = place.getX() > atX;
        text(
                isRight ? place.getX() : place.getMaxX(),
                place.getY() + 10,
                isRight ? "start" : "end",
                color,
                point.label());
    }

    private void text(double atX, double atY, String anchor, String color, String text) {
        add("<text x='%.1f' y='%.1f' text-anchor='%s' fill='%s'>%s</text>", atX, atY, anchor, color, escape(text));
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency of its own.
    private void add(String format, Object... values) {
        svg.append(String.format(Locale.ROOT, format, values)).append('\n');
    }

    private Stream<Point> points() {
        return chart.series().stream().flatMap(series -> series.points().stream());
    }

    private static String tickLabel(double tick) {
        return new BigDecimal(tick, new MathContext(4)).stripTrailingZeros().toPlainString();
    }

    private static String escape(String text) {
        StringOutput escaped = new StringOutput();
        Escape.htmlContent(text, escaped);
        return escaped.toString();
    }
}
