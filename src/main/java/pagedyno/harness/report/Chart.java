package pagedyno.harness.report;

import java.util.List;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.result.Estimate;

/** What a chart shows. {@link SvgChart} decides how it looks. */
public record Chart(
        String title, String caption, Axis x, @Nullable Axis y, List<Series> series) {
    /** With categories, the values 0, 1, 2... stand for them. */
    public record Axis(String name, boolean log, List<String> categories) {
        public Axis(String name, boolean log) {
            this(name, log, List.of());
        }
    }

    public enum Style {
        /** Labelled points, or bars, of Java code. */
        JAVA,
        /** Likewise, of native code. */
        NATIVE,
        /** Likewise, where the language is not the point. */
        PLAIN,
        LINE,
        /** A dashed line that the others are read against. Among bars it stands upright. */
        GUIDE
    }

    public record Series(String name, Style style, List<Point> points) {}

    /** On a line, a label marks the point. A bar has its length in {@code x}, and its place in {@code y}. */
    public record Point(
            String label, double x, double y, @Nullable Estimate interval, List<Double> forks) {
        public static Point at(String label, double x, double y) {
            return new Point(label, x, y, null, List.of());
        }
    }

    public static Chart ofBars(String title, String caption, String axis, List<Series> series) {
        return new Chart(title, caption, new Axis(axis, false), null, series);
    }

    /** A chart without a y axis has horizontal bars. */
    public boolean hasBars() {
        return y == null;
    }

    boolean hasData() {
        return series.stream().anyMatch(one -> one.style != Style.GUIDE && !one.points.isEmpty());
    }

    /** Returns the picture, laid out for this many pixels. */
    public String svg(int width) {
        return new SvgChart(this, width).svg();
    }
}
