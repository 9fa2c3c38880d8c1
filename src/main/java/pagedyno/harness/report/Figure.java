package pagedyno.harness.report;

import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import pagedyno.harness.result.CommonMetric;
import pagedyno.harness.result.Metric;
import pagedyno.harness.result.NumberText;
import pagedyno.harness.result.Row;

/** A column that shows one figure of a row. */
public record Figure(String header, String meaning, Function<Row, String> text) {
    public static final Figure MEGABYTES =
            count("MB/s", "input per second, by the wall clock", CommonMetric.MEGABYTES_PER_SECOND);

    public static Figure count(String header, String meaning, Metric metric) {
        return of(header, meaning, metric, NumberText::count);
    }

    /** For a metric that is a percentage already. */
    public static Figure percent(String header, String meaning, Metric metric) {
        return of(header, meaning, metric, value -> NumberText.percent(value / 100));
    }

    public static Figure of(
            String header, String meaning, ToDoubleFunction<Row> figure, DoubleFunction<String> format) {
        return new Figure(header, meaning, row -> format.apply(figure.applyAsDouble(row)));
    }
}
