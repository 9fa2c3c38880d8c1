package pagedyno.harness.compare;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.Set;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import pagedyno.harness.result.Verdict;

class SequentialTestTest {
    private static final int TRIALS = 1000;
    private static final Question VERDICT = new Question(0.02, null);
    private static final Gate GATE = new Gate(5);

    /** Returns how often any row gets a verdict. One launch in 16 is far off, as on a real machine. */
    private static double share(int rows, double speedup, double spread, Set<Verdict> verdicts) {
        Random random = new Random(10);
        int hits = 0;
        for (int trial = 0; trial < TRIALS; trial++) {
            boolean hit = false;
            for (int row = 0; row < rows; row++) {
                SequentialTest test = new SequentialTest(rows, VERDICT);
                while (!test.settled() && test.launches() < 28) {
                    test.add(speedup * Math.exp(random.nextGaussian() * (random.nextInt(16) == 0 ? 0.3 : spread)));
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
    void stopsAtTheFirstLookWhenTheAnswerIsPlain() {
        SequentialTest test = new SequentialTest(1, VERDICT);
        DoubleStream.of(2, 2.02, 1.98, 2.01, 0.4, 1.99).forEach(test::add);
        assertThat(test.settled()).isTrue();
        assertThat(test.verdict()).isEqualTo(Verdict.FASTER);
    }

    /** Returns how often the gate gives an answer for the first row of several, and the others are unchanged. */
    private static double share(Gate.Answer answer, int rows, double slowdown, double spread) {
        Random random = new Random(11);
        int hits = 0;
        for (int trial = 0; trial < TRIALS; trial++) {
            SequentialTest test = new SequentialTest(rows, new Question(0.02, GATE));
            while (!test.settled() && test.launches() < 45) {
                test.add(Math.exp(random.nextGaussian() * (random.nextInt(16) == 0 ? 0.3 : spread)) / slowdown);
            }
            hits += GATE.answer(test.estimate()) == answer ? 1 : 0;
        }
        return (double) hits / TRIALS;
    }

    @ParameterizedTest
    @CsvSource({"1, 0.01", "1, 0.04", "12, 0.04", "1, 0.15"})
    void aGateRarelyErrsOnARowAtItsLimit(int rows, double spread) {
        assertThat(share(Gate.Answer.CLEARED, rows, 1.05, spread)).isLessThanOrEqualTo(0.05);
        // The trials themselves vary by about this much.
        assertThat(share(Gate.Answer.TOO_SLOW, rows, 1.05, spread)).isLessThanOrEqualTo(0.05 / rows + 0.004);
    }

    @Test
    void aGateClearsUnchangedCodeButNotTenPercent() {
        assertThat(share(Gate.Answer.CLEARED, 12, 1, 0.04)).isGreaterThan(0.99);
        assertThat(share(Gate.Answer.CLEARED, 12, 1.1, 0.04)).isZero();
        assertThat(share(Gate.Answer.UNDECIDED, 1, 1, 0.5)).isGreaterThan(0.85);
    }
}
