package pagedyno.harness.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.DoubleSummaryStatistics;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Places the values of an axis between two pixels. On a logarithmic axis, {@code min} and {@code max} are logarithms. */
record Scale(Chart.Axis axis, double min, double max, double from, double to) {
    private static final int PIXELS_A_TICK = 60;

    static Scale of(Chart.Axis axis, DoubleStream values, double from, double to) {
        DoubleSummaryStatistics range = values.map(value -> axis.log() ? Math.log10(value) : value)
                .filter(Double::isFinite)
                .summaryStatistics();
        double spread = range.getMax() - range.getMin();
        double least = axis.log() ? 0.3 : range.getMax() == 0 ? 1 : Math.abs(range.getMax()) / 10;
        double margin = Math.max(spread / 12, (least - spread) / 2);
        boolean startsAtZero =
                range.getMin() == 0 && !axis.log() && axis.categories().isEmpty();
        return new Scale(axis, startsAtZero ? 0 : range.getMin() - margin, range.getMax() + margin, from, to);
    }

    double place(double value) {
        return from + ((axis.log() ? Math.log10(value) : value) - min) / (max - min) * (to - from);
    }

    /** A logarithmic axis that starts at a round value, which {@link #ticksFromStart} marks. */
    Scale fromARoundValue() {
        if (!axis.log()) {
            return this;
        }
        double power = Math.pow(10, Math.floor(min));
        double start = DoubleStream.of(7, 5, 3, 2, 1.5, 1)
                .map(factor -> Math.log10(factor * power))
                .filter(round -> round <= min)
                .findFirst()
                .orElse(min);
        return new Scale(axis, start, max, from, to);
    }

    /** So that no point lies below all ticks. */
    double[] ticksFromStart() {
        return !axis.log()
                ? ticks()
                : DoubleStream.concat(
                                DoubleStream.of(Double.parseDouble(label(Math.pow(10, min)))),
                                DoubleStream.of(ticks())
                                        .filter(tick -> Math.abs(place(tick) - from) > PIXELS_A_TICK / 3.0))
                        .toArray();
    }

    /** There are at least two, unless the axis has one category. */
    double[] ticks() {
        double room = Math.max(3, Math.abs(to - from) / PIXELS_A_TICK);
        if (!axis.categories().isEmpty()) {
            int stride = (int) Math.ceil(1.3 * axis.categories().size() / room);
            return IntStream.iterate(0, place -> place < axis.categories().size(), place -> place + stride)
                    .asDoubleStream()
                    .toArray();
        }
        if (!axis.log()) {
            return roundSteps(min, max, room);
        }
        // From the finest set of round values to the coarsest.
        return Stream.of(
                        decades(1, 1, 1.5, 2, 3, 5, 7),
                        decades(1, 1, 2, 5),
                        decades(1, 1, 3),
                        decades(1, 1),
                        decades(2, 1),
                        decades(4, 1))
                .filter(ticks -> ticks.length <= room + 1)
                .findFirst()
                .filter(ticks -> ticks.length >= 2)
                .orElseGet(() -> roundSteps(Math.pow(10, min), Math.pow(10, max), room));
    }

    private double[] decades(int stride, double... factors) {
        return IntStream.rangeClosed((int) Math.floor(min), (int) Math.ceil(max))
                .filter(power -> power % stride == 0)
                .mapToDouble(power -> Math.pow(10, power))
                .flatMap(power -> DoubleStream.of(factors).map(factor -> factor * power))
                .filter(tick -> Math.log10(tick) >= min && Math.log10(tick) <= max)
                .toArray();
    }

    /** Multiples of 1, 2 or 5 times a power of ten: as many as have room, and at least two. */
    private static double[] roundSteps(double low, double high, double room) {
        double power = Math.pow(10, Math.floor(Math.log10((high - low) / room)));
        double[] ticks = {};
        for (double factor : new double[] {0.5, 1, 2, 5, 10}) {
            double step = factor * power;
            double[] coarser = LongStream.rangeClosed((long) Math.ceil(low / step), (long) Math.floor(high / step))
                    .mapToDouble(i -> (double) i * step)
                    .toArray();
            if (ticks.length == 0 || (ticks.length > room + 1 && coarser.length >= 2)) {
                ticks = coarser;
            }
        }
        return ticks;
    }

    String label(double value) {
        if (!axis.categories().isEmpty()) {
            return axis.categories().get((int) value);
        }
        // A whole number may be a setting, which must read as it ran.
        return new BigDecimal(value, new MathContext(value == Math.rint(value) ? 15 : 3))
                .stripTrailingZeros()
                .toPlainString();
    }
}
