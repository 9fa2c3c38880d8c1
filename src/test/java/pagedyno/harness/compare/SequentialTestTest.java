package pagedyno.harness.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import pagedyno.harness.result.Verdict;

class SequentialTestTest {
    private static final int TRIALS = 1000;
    private static final Gates VERDICT = new Gates(2, null, false, null, null);
    private static final Compilations IN_JAVA = new Compilations(2);
    private static final Gates GATE = new Gates(2, 5.0, false, null, null);

    /** Returns how often any row gets a verdict. One round in 16 is far off, as on a real machine. */
    private static double share(int rows, double speedup, double spread, Set<Verdict> verdicts) {
        Random random = new Random(10);
        int hits = 0;
        for (int trial = 0; trial < TRIALS; trial++) {
            boolean hit = false;
            for (int row = 0; row < rows; row++) {
                SequentialTest test = new SequentialTest(rows, VERDICT, IN_JAVA);
                while (!test.settled() && test.rounds() < 28) {
                    test.add(speedup * Math.exp(random.nextGaussian() * (random.nextInt(16) == 0 ? 0.3 : spread)), 1);
                }
                hit |= verdicts.contains(test.verdict());
            }
            hits += hit ? 1 : 0;
        }
        return (double) hits / TRIALS;
    }

    @ParameterizedTest
    @CsvSource({"1, 0.025", "1, 0.15", "8, 0.15"})
    void rarelyCallsIdenticalCodeDifferent(int rows, double spread) {
        assertThat(share(rows, 1, spread, Set.of(Verdict.FASTER, Verdict.SLOWER)))
                .isLessThanOrEqualTo(0.05);
    }

    @Test
    void findsASlowdownOfFivePercent() {
        assertThat(share(1, 1 / 1.05, 0.025, Set.of(Verdict.SLOWER))).isGreaterThan(0.9);
    }

    @Test
    void callsQuietIdenticalCodeTheSame() {
        assertThat(share(1, 1, 0.005, Set.of(Verdict.SAME))).isGreaterThan(0.9);
    }

    @Test
    void keepsLookingAfterManyRounds() {
        SequentialTest test = new SequentialTest(12, VERDICT, IN_JAVA);
        while (!test.settled() && test.rounds() < 1000) {
            test.add(0.95 * (test.rounds() % 2 == 0 ? 1.1 : 1 / 1.1), 1);
        }
        assertThat(test.rounds()).isBetween(20, 150);
        assertThat(test.verdict()).isEqualTo(Verdict.SLOWER);
    }

    @Test
    void shortRoundsCannotOutvoteAWholeOne() {
        SequentialTest test = new SequentialTest(1, GATE, IN_JAVA);
        test.add(0.9, true);
        IntStream.range(0, 19).forEach(_ -> test.add(1, false));
        assertThat(test.estimate().low()).isCloseTo(0.9, within(1e-9));
        assertThat(test.settled()).isFalse();
        assertThat(test.doubtsShortRounds()).isTrue();
    }

    @Test
    void stopsAtTheFirstLookWhenTheAnswerIsPlain() {
        SequentialTest test = new SequentialTest(1, VERDICT, IN_JAVA);
        DoubleStream.of(2, 2.02, 1.98, 2.01, 0.4, 1.99).forEach(ratio -> test.add(ratio, 1));
        assertThat(test.settled()).isTrue();
        assertThat(test.verdict()).isEqualTo(Verdict.FASTER);
    }

    /** Returns how often the gate gives an answer for the first row of several, and the others are unchanged. */
    private static double share(Gates.Answer answer, int rows, double slowdown, double spread) {
        Random random = new Random(11);
        int hits = 0;
        for (int trial = 0; trial < TRIALS; trial++) {
            SequentialTest test = new SequentialTest(rows, GATE, IN_JAVA);
            while (!test.settled() && test.rounds() < 45) {
                test.add(Math.exp(random.nextGaussian() * (random.nextInt(16) == 0 ? 0.3 : spread)) / slowdown, 1);
            }
            hits += GATE.answer(test.estimate()) == answer ? 1 : 0;
        }
        return (double) hits / TRIALS;
    }

    @ParameterizedTest
    @CsvSource({"1, 0.01", "1, 0.04", "12, 0.04", "1, 0.15"})
    void aGateRarelyErrsOnARowAtItsLimit(int rows, double spread) {
        assertThat(share(Gates.Answer.CLEARED, rows, 1.05, spread)).isLessThanOrEqualTo(0.05);
        // The trials themselves vary by about this much.
        assertThat(share(Gates.Answer.TOO_SLOW, rows, 1.05, spread)).isLessThanOrEqualTo(0.05 / rows + 0.004);
    }

    @Test
    void aGateClearsUnchangedCodeButNotTenPercent() {
        assertThat(share(Gates.Answer.CLEARED, 12, 1, 0.04)).isGreaterThan(0.99);
        assertThat(share(Gates.Answer.CLEARED, 12, 1.1, 0.04)).isZero();
        assertThat(share(Gates.Answer.UNDECIDED, 1, 1, 0.5)).isGreaterThan(0.85);
    }

    /** A side that compiles to one of two speeds, 6% apart. {@code slowShare} of its compilations are the slow ones. */
    private record TwoSpeeds(double slowShare) {
        double time(int copies, Random random) {
            return random.doubles(copies)
                            .map(luck -> (luck < slowShare ? 1.06 : 1) * Math.exp(0.003 * random.nextGaussian()))
                            .average()
                            .orElseThrow()
                    / (1 + 0.06 * slowShare);
        }
    }

    /** Returns the share of runs in which some row ends wrongly. In the long run B takes {@code slowdown} times as long. */
    private static double wrongRuns(
            Gates question,
            int rows,
            int copies,
            double slowA,
            double slowB,
            double slowdown,
            Predicate<SequentialTest> wrong) {
        Random random = new Random(12);
        int hits = 0;
        for (int trial = 0; trial < TRIALS; trial++) {
            boolean hit = false;
            for (int row = 0; row < rows; row++) {
                SequentialTest test = new SequentialTest(rows, question, IN_JAVA);
                while (!test.settled() && test.rounds() < 21) {
                    test.add(
                            new TwoSpeeds(slowA).time(copies, random)
                                    / new TwoSpeeds(slowB).time(copies, random)
                                    / slowdown,
                            copies);
                }
                hit |= wrong.test(test);
            }
            hits += hit ? 1 : 0;
        }
        return (double) hits / TRIALS;
    }

    @ParameterizedTest
    @CsvSource({
        "12, 1, 0.5, 0.5",
        "12, 1, 0.3, 0.3",
        "12, 4, 0.5, 0.5",
        "1, 1, 0.5, 0.5",
        "12, 1, 0, 0.5",
        "12, 1, 0.2, 0.8",
        "1, 1, 0, 0.4"
    })
    void twoSpeedsRarelyMakeUnchangedCodeLookChanged(int rows, int copies, double slowA, double slowB) {
        Set<Verdict> changed = Set.of(Verdict.FASTER, Verdict.SLOWER);

        assertThat(wrongRuns(VERDICT, rows, copies, slowA, slowB, 1, test -> changed.contains(test.verdict())))
                .isLessThanOrEqualTo(0.05);
    }

    @ParameterizedTest
    @CsvSource({"1, 0.5, 0.5", "1, 0, 0.5", "1, 0, 0.2", "1, 0.8, 0.2", "1, 0, 0.1", "4, 0, 0.2", "4, 0.5, 0.5"})
    void twoSpeedsRarelyHideAChangeAtTheLimit(int copies, double slowA, double slowB) {
        assertThat(wrongRuns(VERDICT, 1, copies, slowA, slowB, 1 / 0.98, test -> test.verdict() == Verdict.SAME))
                .isLessThanOrEqualTo(0.05);
        assertThat(wrongRuns(
                        GATE,
                        1,
                        copies,
                        slowA,
                        slowB,
                        1.05,
                        test -> GATE.answer(test.estimate()) == Gates.Answer.CLEARED))
                .isLessThanOrEqualTo(0.05);
    }
}
