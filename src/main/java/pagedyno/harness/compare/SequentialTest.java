package pagedyno.harness.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import pagedyno.harness.result.Estimate;
import pagedyno.harness.result.Intervals;
import pagedyno.harness.result.Settling;
import pagedyno.harness.result.Verdict;

/**
 * Decides one row from the speed ratios of its rounds, by alpha spending. It looks at the data after fixed numbers of
 * rounds, and once more when the time is up. Each look spends a share of the error rate, and the shares add up to one,
 * so all of its intervals hold at once, whenever it stops.
 */
final class SequentialTest {
    /** Where a quick comparison ends. Only a large change is decided sooner. */
    static final int QUICK_LOOK = 6;

    /** By the count of rounds. */
    private static final NavigableMap<Integer, Double> VERDICT_SHARES =
            withLaterLooks(Map.of(4, 0.05, QUICK_LOOK, 0.07, 8, 0.2, 10, 0.08, 13, 0.17, 19, 0.15), 0.1);

    /** A gate's rounds are shorter, so it has more of them. */
    private static final NavigableMap<Integer, Double> GATE_SHARES = withLaterLooks(
            Map.of(5, 0.15, 8, 0.2, 11, 0.2, 15, 0.12, 20, 0.1, 26, 0.07, 34, 0.05, 44, 0.04, 60, 0.03), 0.03);

    /** About what the ratios of two rounds differ by. */
    private static final double ROUND_SPREAD = 0.03;

    final Compilations compilations;
    private final List<Double> ratios = new ArrayList<>();
    private final List<Double> wholeRatios = new ArrayList<>();
    private final int rows;
    private final Gates gates;
    private final NavigableMap<Integer, Double> shares;
    private int copies;
    private boolean settled;

    /** The error rate is split evenly among the rows of a comparison. */
    SequentialTest(int rows, Gates gates, Compilations compilations) {
        this.compilations = compilations;
        this.rows = rows;
        this.gates = gates;
        shares = gates.limitsTime() ? GATE_SHARES : VERDICT_SHARES;
    }

    /** The looks never end: each comes after two fifths more rounds, and the k-th has 1 / (k (k + 1)) of this share. */
    private static NavigableMap<Integer, Double> withLaterLooks(Map<Integer, Double> first, double share) {
        NavigableMap<Integer, Double> all = new TreeMap<>(first);
        for (int k = 1, rounds = all.lastKey(); rounds < Integer.MAX_VALUE / 2; k++) {
            rounds += rounds * 2 / 5;
            all.put(rounds, share / (k * (k + 1)));
        }
        return all;
    }

    /** The ratio is that of the means of so many copies of each side. A settled row takes no more. */
    void add(double ratio, int itsCopies) {
        if (!settled) {
            copies += itsCopies;
            ratios.add(ratio);
            settled = shares.containsKey(rounds()) && decides(estimate(alphaOfThisLook()));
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
        return wholeRatios.size() < rounds() && !interval(Intervals.ALPHA).equals(ofAllRounds(Intervals.ALPHA));
    }

    private boolean decides(Estimate speed) {
        return gates.limitsTime()
                ? gates.answer(speed) != Gates.Answer.UNDECIDED
                : Verdict.of(speed, gates.threshold()) != Verdict.UNSURE;
    }

    boolean settled() {
        return settled;
    }

    /** Orders the work: how far from 1 the ratio may well lie, and less for a row that has had many rounds. */
    double suspicion() {
        double root = Math.sqrt(rounds());
        return (Math.abs(Math.log(estimate().value())) + ROUND_SPREAD / root) / root;
    }

    int roundsToNextLook() {
        return settled ? 0 : shares.higherKey(rounds()) - rounds();
    }

    int rounds() {
        return ratios.size();
    }

    private double alphaOfThisLook() {
        return Intervals.ALPHA * shares.getOrDefault(rounds(), 0.0);
    }

    /**
     * For a row that is not settled, this is the last look, which has what the others leave. A gate's rows all run until
     * the time is up, so there it also has the shares of the looks that were not reached.
     */
    private double alpha() {
        Map<Integer, Double> others = gates.limitsTime() ? shares.headMap(rounds(), true) : shares;
        double spent = others.values().stream().mapToDouble(share -> share).sum();
        return settled ? alphaOfThisLook() : Intervals.ALPHA * (1 - spent);
    }

    Estimate estimate() {
        return estimate(alpha());
    }

    /**
     * A gate passes only if it clears every row, so one slow row fails it, however many others there are. Its lower bound
     * therefore gets the whole error rate, and on one side.
     */
    private Estimate estimate(double alpha) {
        Estimate both = interval(alpha / rows);
        return gates.limitsTime()
                ? new Estimate(both.value(), interval(2 * alpha).low(), both.high())
                : both;
    }

    private Estimate interval(double alpha) {
        Estimate all = ofAllRounds(alpha);
        if (wholeRatios.isEmpty() || wholeRatios.size() == rounds()) {
            return all;
        }
        double whole = Intervals.geometricMean(wholeRatios).value();
        return new Estimate(all.value(), Math.min(all.low(), whole), Math.max(all.high(), whole));
    }

    private Estimate ofAllRounds(double alpha) {
        // The rounds that trimming ignores may be just those that met the other speed.
        double counted = copies * (1 - 2.0 * Intervals.trimmed(rounds()) / rounds());
        return compilations.allowedFor(Intervals.trimmedRatio(ratios, alpha), counted, alpha);
    }

    Verdict verdict() {
        return Verdict.of(interval(alpha() / rows), gates.threshold());
    }

    /** NaN where it is decided, or where no one would wait that long. */
    double moreRoundsToSettle() {
        double alpha = gates.limitsTime() ? 2 * alpha() : alpha() / rows;
        double needed = Settling.repeatsUntil(interval(alpha), rounds(), alpha, this::decides);
        return settled ? Double.NaN : needed - rounds();
    }
}
