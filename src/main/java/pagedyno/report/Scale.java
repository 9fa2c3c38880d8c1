package pagedyno.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.DoubleSummaryStatistics;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Places the values of an axis between two pixels. */
record Scale(Chart.Axis axis, double min, double max, double step, double from, double to) {
    static Scale of(Chart.Axis axis, DoubleStream values, double from, double to) {
        DoubleSummaryStatistics range = values.map(value -> axis.log() ? Math.log10(value) : value)
                .filter(Double::isFinite)
                .summaryStatistics();
        double span =
                Math.max(range.getMax() - range.getMin(), axis.log() ? 0.5 : Math.abs(range.getMax()) / 10 + 1e-9);
        double wanted = span * 60 / Math.abs(to - from);
        double power = Math.pow(10, Math.floor(Math.log10(wanted)));
        double step = DoubleStream.of(1, 2, 5, 10)
                .map(factor -> factor * power)
                .filter(size -> size >= wanted)
                .findFirst()
                .orElse(power);
        double min = range.getMin() == 0 && !axis.log() && axis.categories().isEmpty() ? 0 : range.getMin() - span / 12;
        return new Scale(
                axis,
                min,
                range.getMax() + span / 12,
                axis.categories().isEmpty() ? step : Math.ceil(1.3 * wanted),
                from,
                to);
    }

    double place(double value) {
        return from + ((axis.log() ? Math.log10(value) : value) - min) / (max - min) * (to - from);
    }

    double[] ticks() {
        if (!axis.log()) {
            return LongStream.rangeClosed((long) Math.ceil(min / step), (long) Math.floor(max / step))
                    .mapToDouble(i -> (double) i * step)
                    .toArray();
        }
        double decade = Math.abs(to - from) / (max - min);
        double[] factors = decade < 130
                ? new double[] {1}
                : decade < 300 ? new double[] {1, 2, 5} : new double[] {1, 1.5, 2, 3, 5, 7};
        return IntStream.rangeClosed((int) Math.floor(min), (int) max + 1)
                .mapToDouble(power -> Math.pow(10, power))
                .flatMap(power -> DoubleStream.of(factors).map(factor -> factor * power))
                .filter(tick -> Math.log10(tick) >= min && Math.log10(tick) <= max)
                .toArray();
    }

    String label(double value) {
        if (!axis.categories().isEmpty()) {
            return value < 0 || value >= axis.categories().size()
                    ? ""
                    : axis.categories().get((int) value);
        }
        return new BigDecimal(value, new MathContext(3)).stripTrailingZeros().toPlainString();
    }
}
