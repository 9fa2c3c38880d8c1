package pagedyno.harness.turns;

import java.util.Arrays;
import java.util.List;
import pagedyno.harness.result.Estimate;
import pagedyno.harness.result.Intervals;

/** The rules for a row whose speed keeps changing while it is measured. A drift is the logarithm of a ratio of times. */
public final class Drift {
    private static final double IN_MANY_FORKS = 0.03;
    private static final double IN_ONE_FORK = Math.log(1.2);

    private Drift() {}

    /** How much more the second half of these costs is than the first. */
    public static double of(double[] costs) {
        int half = costs.length / 2;
        double early = Arrays.stream(costs, 0, half).average().orElse(Double.NaN);
        return half == 0
                ? 0
                : Math.log(Arrays.stream(costs, half, costs.length).average().orElseThrow() / early);
    }

    /** The core's own speed moves a short fork, so a small drift counts only if fork after fork finds it. */
    static boolean persists(List<Double> drifts) {
        Estimate drift = Intervals.trimmedRatio(drifts.stream().map(Math::exp).toList(), Intervals.ALPHA / 10);
        return drift.low() > 1 + IN_MANY_FORKS || drift.high() < 1 - IN_MANY_FORKS;
    }

    /** For a single fork that has measured for seconds. */
    public static boolean isPlain(double drift) {
        return Math.abs(drift) > IN_ONE_FORK;
    }
}
