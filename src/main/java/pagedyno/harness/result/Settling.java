package pagedyno.harness.result;

import java.util.List;
import java.util.function.Predicate;
import org.apache.commons.statistics.descriptive.Variance;

/** How many more repeats an answer needs, if the spread stays as it is. NaN stands for more than anyone would run. */
public final class Settling {
    private static final int HOPELESS = 5000;

    private Settling() {}

    /** Returns how many repeats in all would let an interval answer a question; NaN also where it does. */
    public static double repeatsUntil(Estimate estimate, int repeats, double alpha, Predicate<Estimate> answers) {
        if (repeats < 2 || answers.test(estimate)) {
            return Double.NaN;
        }
        double margin = Math.log(estimate.high() / estimate.value()) / quantile(repeats, alpha);
        for (int more = repeats + 1; more < HOPELESS; more += 1 + more / 20) {
            double factor = Math.exp(margin * quantile(more, alpha) * Math.sqrt((double) repeats / more));
            Estimate later = new Estimate(estimate.value(), estimate.value() / factor, estimate.value() * factor);
            if (answers.test(later)) {
                return more;
            }
        }
        return Double.NaN;
    }

    /** Returns the runs of each of two sides, both as noisy as these times, that narrow their ratio to the threshold. */
    public static double runsToResolve(List<Double> times, double threshold) {
        double variance =
                Variance.of(times.stream().mapToDouble(Math::log).toArray()).getAsDouble();
        for (int runs = 2; runs < HOPELESS; runs++) {
            double quantile = Intervals.quantile(runs - 1, Intervals.ALPHA);
            double margin = quantile * Math.sqrt(2 * variance / runs);
            if (margin <= Math.log1p(threshold)) {
                return runs;
            }
        }
        return Double.NaN;
    }

    private static double quantile(int repeats, double alpha) {
        return Intervals.quantile(repeats - 2 * Intervals.trimmed(repeats) - 1, alpha);
    }
}
