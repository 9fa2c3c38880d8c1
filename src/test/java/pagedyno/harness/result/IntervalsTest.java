package pagedyno.harness.result;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IntervalsTest {
    private static List<Double> times(Random random, int count, double mean, double spread) {
        return DoubleStream.generate(() -> mean * Math.exp(spread * random.nextGaussian()))
                .limit(count)
                .boxed()
                .toList();
    }

    private static double coverage(double truth, Function<Random, Estimate> estimator) {
        Random random = new Random(9);
        return Stream.generate(() -> estimator.apply(random))
                        .limit(4000)
                        .filter(e -> e.low() <= truth && truth <= e.high())
                        .count()
                / 4000.0;
    }

    @Test
    void matchesATableOfStudentsT() {
        Estimate mean = Intervals.mean(List.of(9.0, 10.0, 11.0));
        assertThat(mean.high()).isCloseTo(10 + 4.3027 / Math.sqrt(3), within(1e-3));
    }

    @Test
    void intervalsHoldTheTruthNineteenTimesInTwenty() {
        assertThat(coverage(7, random -> Intervals.geometricMean(times(random, 3, 7, 0.1))))
                .isBetween(0.935, 0.965);
        assertThat(coverage(
                        2, random -> Intervals.pairedRatio(times(random, 4, 6, 0.1), times(random, 4, 3, 0.1), 0.05)))
                .isBetween(0.935, 0.965);
        assertThat(coverage(
                        2,
                        random -> Intervals.unpairedRatio(times(random, 5, 6, 0.2), times(random, 9, 3, 0.02), 0.05)))
                .isBetween(0.935, 0.965);
        assertThat(coverage(1, random -> Intervals.trimmedRatio(times(random, 13, 1, 0.03), 0.05)))
                .isBetween(0.93, 0.965);
    }

    @Test
    void pairingCancelsWhatARoundDoesToBothSides() {
        Estimate ratio = Intervals.pairedRatio(List.of(2.0, 20.0, 6.0), List.of(1.0, 10.0, 3.0), 0.05);
        assertThat(List.of(ratio.low(), ratio.high()))
                .allSatisfy(end -> assertThat(end).isCloseTo(2, within(1e-9)));
    }

    @ParameterizedTest
    @CsvSource({
        "1.05, 1.01, 1.09, FASTER",
        "0.95, 0.91, 0.99, SLOWER",
        "1.01, 1.005, 1.015, SAME",
        "1.015, 1.001, 1.03, UNSURE",
        "1.05, 0.99, 1.11, UNSURE",
        "1.0, 0.97, 1.01, UNSURE"
    })
    void aVerdictNeedsBothTheIntervalAndTheThreshold(double value, double low, double high, Verdict verdict) {
        assertThat(Verdict.of(new Estimate(value, low, high), 0.02)).isEqualTo(verdict);
    }

    @Test
    void countsTheRunsThatNoiseDemands() {
        // With a spread of 10%, 2 * (1.97 * 0.1 / 0.0198)^2 is about 198.
        assertThat(Settling.runsToResolve(List.of(Math.exp(-0.1), 1.0, Math.exp(0.1)), 0.02))
                .isBetween(196.0, 201.0);
    }
}
