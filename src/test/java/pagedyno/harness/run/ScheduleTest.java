package pagedyno.harness.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import pagedyno.harness.result.Estimate;
import pagedyno.harness.result.Intervals;

class ScheduleTest {
    private static final Schedule DEFAULT = Effort.DEFAULT.schedule(0);
    private static final int RUNS = 4000;

    private static List<Estimate> ratios(List<List<Double>> rows, double alpha) {
        return rows.stream()
                .map(row -> Intervals.pairedRatio(row, Collections.nCopies(row.size(), 1.0), alpha))
                .toList();
    }

    /** The worst case is one ratio, whose noise is such that only a lucky run stops. */
    @ParameterizedTest
    @CsvSource({"1, 0.005", "1, 0.02", "1, 0.03", "1, 0.04", "1, 0.06", "5, 0.025"})
    void intervalsCoverTheTruthThoughARunStopsOnThem(int count, double noise) {
        Random random = new Random(30);
        int covered = 0;
        for (int run = 0; run < RUNS; run++) {
            List<List<Double>> rows =
                    Stream.<List<Double>>generate(ArrayList::new).limit(count).toList();
            boolean stopped = false;
            for (int round = 1; round <= DEFAULT.maxRounds() && !stopped; round++) {
                rows.forEach(row -> row.add(Math.exp(noise * random.nextGaussian())));
                stopped = DEFAULT.isPrecise(round, ratios(rows, Intervals.ALPHA_AFTER_STOP));
            }
            Estimate first = ratios(rows, stopped ? Intervals.ALPHA_AFTER_STOP : Intervals.ALPHA)
                    .getFirst();
            covered += first.low() <= 1 && first.high() >= 1 ? 1 : 0;
        }
        // Less two standard errors of this simulation.
        assertThat((double) covered / RUNS).isGreaterThan(0.95 - 0.007);
    }

    @Test
    void onlyADefaultRunStopsAndOnlyAfterSixNarrowRounds() {
        List<Estimate> narrow = List.of(new Estimate(1, 0.99, 1.01));
        assertThat(DEFAULT.isPrecise(6, narrow)).isTrue();
        assertThat(DEFAULT.isPrecise(5, narrow)).isFalse();
        assertThat(DEFAULT.isPrecise(6, List.of(new Estimate(1, 0.97, 1.03)))).isFalse();
        assertThat(Effort.DEFAULT.schedule(10).isPrecise(6, narrow)).isFalse();
    }
}
