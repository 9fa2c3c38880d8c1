package pagedyno.harness.compare;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import pagedyno.harness.result.Estimate;
import pagedyno.harness.result.Intervals;
import pagedyno.harness.result.Settling;
import pagedyno.harness.result.Verdict;

/**
 * Decides one row from the speed ratios of its rounds, by alpha spending. It looks at the data after fixed numbers of
 * launches, and once more when the time is up. Each look spends a share of the error rate, and the shares add up to one,
 * so all of its intervals hold at once, whenever it stops.
 */
final class SequentialTest {
    /** Where a quick comparison ends. Only a large change is decided sooner. */
    static final int QUICK_LOOK = 6;

    /** By the count of launches. */
    private static final Map<Integer, Double> VERDICT_SHARES =
            withLaterLooks(Map.of(4, 0.05, QUICK_LOOK, 0.07, 8, 0.2, 10, 0.08, 13, 0.17, 19, 0.15), 0.1);

    /** A gate's rounds are shorter, so it has more of them. */
    private static final Map<Integer, Double> GATE_SHARES = withLaterLooks(
            Map.of(5, 0.15, 8, 0.2, 11, 0.2, 15, 0.12, 20, 0.1, 26, 0.07, 34, 0.05, 44, 0.04, 60, 0.03), 0.03);

    /** About what the ratios of two launches differ by. */
    private static final double LAUNCH_SPREAD = 0.03;

    private final List<Double> ratios = new ArrayList<>();
    private final List<Double> wholeRatios = new ArrayList<>();
    private final int rows;
    private final Question question;
    private final Map<Integer, Double> earlyShares;
    private final int sidesInJava;
    private int compilations;
    private boolean settled;

    /** The error rate is split evenly among the rows of a comparison. */
    SequentialTest(int rows, Question question, int sidesInJava) {
        this.sidesInJava = sidesInJava;
        this.rows = rows;
        this.question = question;
        earlyShares = question.gate() == null ? VERDICT_SHARES : GATE_SHARES;
    }

    /** The looks never end: each comes after two fifths more rounds, and the k-th has 1 / (k (k + 1)) of this share. */
    private static Map<Integer, Double> withLaterLooks(Map<Integer, Double> first, double share) {
        Map<Integer, Double> all = new HashMap<>(first);
        for (int k = 1, rounds = Collections.max(first.keySet()); rounds < Integer.MAX_VALUE / 2; k++) {
            rounds += rounds * 2 / 5;
            all.put(rounds, share / (k * (k + 1)));
        }
        return all;
    }

    /** The ratio is that of the means of so many copies of each side. A settled row takes no more. */
    void add(double ratio, int copies) {
        if (!settled) {
            compilations += copies;
            ratios.add(ratio);
            settled = earlyShares.containsKey(launches()) && isDecided(earlyAlpha());
        }
    }

    /** For a JMH jar, whose rounds may end early. Each interval also holds the mean of the whole ones. */
    void add(double ratio, boolean isWhole) {
        if (isWhole && !settled) {
            wholeRatios.add(ratio);
        }
        add(ratio, 1);
    }

    /** Whether the rounds that ended early tell another story than the whole ones. */
    boolean doubtsShortRounds() {
        if (wholeRatios.size() == launches()) {
            return false;
        }
        Estimate all = ofAllRounds(Intervals.ALPHA);
        return wholeRatio() < all.low() || wholeRatio() > all.high();
    }

    private double wholeRatio() {
        return Intervals.geometricMean(wholeRatios).value();
    }

    private boolean isDecided(double alpha) {
        return question.gate() == null
                ? verdict(alpha) != Verdict.UNSURE
                : question.gate().answer(estimate(alpha)) != Gate.Answer.UNDECIDED;
    }

    boolean settled() {
        return settled;
    }

    /** Orders the work: how far from 1 the ratio may well lie, and less for a row that has had many rounds. */
    double suspicion() {
        double root = Math.sqrt(launches());
        return (Math.abs(Math.log(estimate().value())) + LAUNCH_SPREAD / root) / root;
    }

    int roundsToNextLook() {
        return earlyShares.keySet().stream()
                        .filter(look -> look > launches())
                        .min(Integer::compare)
                        .orElseThrow()
                - launches();
    }

    int launches() {
        return ratios.size();
    }

    /** For a row that is not settled this is the last look, so it is asked for only once the time is up. */
    private double alpha() {
        return settled ? earlyAlpha() : Intervals.ALPHA * lastShare();
    }

    private double earlyAlpha() {
        return Intervals.ALPHA * earlyShares.getOrDefault(launches(), 0.0);
    }

    /** A gate's rows all run until the time is up, so its last look may have the shares of those that it did not reach. */
    private double lastShare() {
        return 1
                - earlyShares.entrySet().stream()
                        .filter(look -> question.gate() == null || look.getKey() <= launches())
                        .mapToDouble(Map.Entry::getValue)
                        .sum();
    }

    /**
     * A gate passes only if it clears every row, so one slow row fails it, however many others there are. Its lower bound
     * therefore gets the whole error rate, and on one side.
     */
    Estimate estimate() {
        return estimate(alpha());
    }

    private Estimate estimate(double alpha) {
        Estimate both = forAllRows(alpha);
        return question.gate() == null
                ? both
                : new Estimate(both.value(), interval(2 * alpha).low(), both.high());
    }

    private Estimate forAllRows(double alpha) {
        return interval(alpha / rows);
    }

    private Estimate interval(double alpha) {
        Estimate all = ofAllRounds(alpha);
        return wholeRatios.isEmpty() || wholeRatios.size() == launches()
                ? all
                : new Estimate(all.value(), Math.min(all.low(), wholeRatio()), Math.max(all.high(), wholeRatio()));
    }

    private Estimate ofAllRounds(double alpha) {
        // The rounds that trimming ignores may be just those that met the other speed.
        double counted = compilations * (1 - 2.0 * Intervals.trimmed(launches()) / launches());
        return Compilations.allowedFor(Intervals.trimmedRatio(ratios, alpha), sidesInJava, counted, alpha);
    }

    Verdict verdict() {
        return verdict(alpha());
    }

    private Verdict verdict(double alpha) {
        return Verdict.of(forAllRows(alpha), question.threshold());
    }

    /** NaN where it is decided, or where no one would wait that long. */
    double moreLaunchesToSettle() {
        Gate gate = question.gate();
        return (gate == null
                        ? Settling.repeatsToSettle(estimate(), launches(), alpha() / rows, question.threshold())
                        : Settling.repeatsUntil(
                                interval(2 * alpha()),
                                launches(),
                                2 * alpha(),
                                later -> gate.answer(later) != Gate.Answer.UNDECIDED))
                - launches();
    }
}
