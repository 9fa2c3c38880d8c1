package pagedyno.compare;

import java.util.ArrayList;
import java.util.List;
import pagedyno.result.Estimate;
import pagedyno.result.Intervals;
import pagedyno.result.Settling;
import pagedyno.result.Verdict;

/**
 * Decides one row from the speed ratios of its launches, and may stop early. It looks at the data only after 6, 9, 13,
 * 19... launches. Each look spends a fixed share of the error rate, and the shares add up to one, so all of its
 * intervals hold at once, whenever it stops.
 */
final class SequentialTest {
    static final int FIRST_LOOK = 6;

    private static final double[] EARLY_SHARES = {0.25, 0.3, 0.3};
    private static final double LATE_SHARE = 0.15;

    private final List<Double> ratios = new ArrayList<>();
    private final double alpha;
    private final double threshold;
    private int look;
    private int launchesAtLook = FIRST_LOOK;
    private boolean settled;

    /** The error rate is split evenly among the rows of a comparison. */
    SequentialTest(int rows, double threshold) {
        this.alpha = Intervals.ALPHA / rows;
        this.threshold = threshold;
    }

    void add(double ratio) {
        if (ratios.size() == launchesAtLook) {
            look++;
            launchesAtLook += launchesAtLook / 2;
        }
        ratios.add(ratio);
        settled = ratios.size() == launchesAtLook && verdict() != Verdict.UNSURE;
    }

    boolean settled() {
        return settled;
    }

    int launches() {
        return ratios.size();
    }

    /** Where time runs out between two looks, this takes the place of the next one. */
    Estimate estimate() {
        return Intervals.trimmedRatio(ratios, alphaAtLook());
    }

    Verdict verdict() {
        return Verdict.of(estimate(), threshold);
    }

    private double alphaAtLook() {
        int late = look - EARLY_SHARES.length + 1;
        return alpha * (late <= 0 ? EARLY_SHARES[look] : Math.scalb(LATE_SHARE, -late));
    }

    double moreLaunchesToSettle() {
        return Settling.repeatsToSettle(estimate(), launches(), alphaAtLook(), threshold) - launches();
    }
}
