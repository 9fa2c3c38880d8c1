package pagedyno.harness.result;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.statistics.descriptive.Mean;
import org.apache.commons.statistics.descriptive.Median;
import org.apache.commons.statistics.descriptive.Variance;
import org.apache.commons.statistics.distribution.TDistribution;

/** Student's t intervals over independent repeats. Times and their ratios are taken on a log scale. */
public final class Intervals {
    public static final double ALPHA = 0.05;

    /** A run that stops on narrow margins may have been lucky. This wider interval still covers 95%, as {@code ScheduleTest} shows. */
    public static final double ALPHA_AFTER_STOP = 0.025;

    private Intervals() {}

    /** The arithmetic mean, for figures that can be zero. No figure of ours is negative, so neither is the interval. */
    public static Estimate mean(List<Double> values) {
        Estimate mean = student(values.stream().mapToDouble(v -> v).toArray(), 0, ALPHA);
        return new Estimate(mean.value(), Math.max(0, mean.low()), mean.high());
    }

    public static Estimate geometricMean(List<Double> values) {
        return exp(student(logs(values), 0, ALPHA));
    }

    /** The ratio of two series that were measured in the same rounds. */
    public static Estimate pairedRatio(List<Double> numerators, List<Double> denominators, double alpha) {
        double[] ratios = IntStream.range(0, numerators.size())
                .mapToDouble(round -> Math.log(numerators.get(round) / denominators.get(round)))
                .toArray();
        return exp(student(ratios, 0, alpha));
    }

    /** Welch's interval for the ratio of two series that share nothing. */
    public static Estimate unpairedRatio(List<Double> numerators, List<Double> denominators, double alpha) {
        double[] top = logs(numerators);
        double[] bottom = logs(denominators);
        double topError = Variance.of(top).getAsDouble() / top.length;
        double bottomError = Variance.of(bottom).getAsDouble() / bottom.length;
        double error = topError + bottomError;
        double spread = topError * topError / (top.length - 1) + bottomError * bottomError / (bottom.length - 1);
        double difference = Mean.of(top).getAsDouble() - Mean.of(bottom).getAsDouble();
        return exp(around(difference, Math.sqrt(error), error == 0 ? 1 : error * error / spread, alpha));
    }

    /** A mean of ratios that ignores the highest and the lowest, and more of many, with Tukey and McLaughlin's interval. */
    public static Estimate trimmedRatio(List<Double> ratios, double alpha) {
        return exp(student(logs(ratios), trimmed(ratios.size()), alpha));
    }

    /** How many are ignored at each end. */
    public static int trimmed(int count) {
        return (count + 8) / 14;
    }

    public static double median(List<Double> values) {
        return Median.withDefaults()
                .evaluate(values.stream().mapToDouble(v -> v).toArray());
    }

    private static Estimate student(double[] values, int trimmed, double alpha) {
        double[] sorted = Arrays.stream(values).sorted().toArray();
        int n = sorted.length;
        int kept = n - 2 * trimmed;
        double[] winsorized = Arrays.stream(sorted)
                .map(v -> Math.clamp(v, sorted[trimmed], sorted[n - 1 - trimmed]))
                .toArray();
        double error = Math.sqrt(Variance.of(winsorized).getAsDouble() * (n - 1) / kept / (kept - 1));
        return around(Mean.ofRange(sorted, trimmed, n - trimmed).getAsDouble(), error, kept - 1, alpha);
    }

    private static Estimate around(double center, double error, double freedom, double alpha) {
        double margin = error * quantile(freedom, alpha);
        return new Estimate(center, center - margin, center + margin);
    }

    /** One repeat has a value, but no interval. */
    static double quantile(double freedom, double alpha) {
        return freedom < 1 ? Double.NaN : TDistribution.of(freedom).inverseSurvivalProbability(alpha / 2);
    }

    private static double[] logs(List<Double> values) {
        return values.stream().mapToDouble(Math::log).toArray();
    }

    private static Estimate exp(Estimate log) {
        return new Estimate(Math.exp(log.value()), Math.exp(log.low()), Math.exp(log.high()));
    }
}
