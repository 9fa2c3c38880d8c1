package pagedyno.harness.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import pagedyno.harness.result.Estimate;
import pagedyno.harness.result.Intervals;
import pagedyno.harness.result.Settling;
import pagedyno.harness.result.Verdict;

/**
 * Decides one row from the speed ratios of its launches, and may stop early. It looks at the data after 6, 9, 13 and 19
 * launches, and once more when the time is up. Each look spends a fixed share of the error rate, and the shares add up
 * to one, so all of its intervals hold at once, whenever it stops.
 */
final class SequentialTest {
    static final int FIRST_LOOK = 6;

    /** By the count of launches. */
    private static final Map<Integer, Double> EARLY_SHARES = Map.of(FIRST_LOOK, 0.1, 9, 0.15, 13, 0.25, 19, 0.2);

    private static final double LAST_SHARE = 0.3;

    /** About what the ratios of two launches differ by. */
    private static final double LAUNCH_SPREAD = 0.03;

    private final List<Double> ratios = new ArrayList<>();
    private final double alpha;
    private final double threshold;
    private boolean settled;

    /** The error rate is split evenly among the rows of a comparison. */
    SequentialTest(int rows, double threshold) {
        this.alpha = Intervals.ALPHA / rows;
        this.threshold = threshold;
    }

    void add(double ratio) {
        ratios.add(ratio);
        settled = EARLY_SHARES.containsKey(launches())
                && Verdict.of(estimate(EARLY_SHARES.getOrDefault(launches(), 0.0)), threshold) != Verdict.UNSURE;
    }

    boolean settled() {
        return settled;
    }

    /** How far from 1 the ratio may well lie, as a logarithm. It only orders the work. */
    double suspicion() {
        return Math.abs(Math.log(estimate().value())) + LAUNCH_SPREAD / Math.sqrt(launches());
    }

    int launches() {
        return ratios.size();
    }

    /** For a row that is not settled this is the last look, so it is asked for only once the time is up. */
    Estimate estimate() {
        return estimate(settled ? EARLY_SHARES.getOrDefault(launches(), 0.0) : LAST_SHARE);
    }

    private Estimate estimate(double share) {
        return Intervals.trimmedRatio(ratios, alpha * share);
    }

    Verdict verdict() {
        return Verdict.of(estimate(), threshold);
    }

    double moreLaunchesToSettle() {
        return Settling.repeatsToSettle(estimate(), launches(), alpha * LAST_SHARE, threshold) - launches();
    }
}
