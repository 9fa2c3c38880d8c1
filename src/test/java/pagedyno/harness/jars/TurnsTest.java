package pagedyno.harness.jars;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openjdk.jmh.annotations.Mode;
import pagedyno.harness.guest.Declared;
import pagedyno.harness.guest.Declared.Phase;
import pagedyno.harness.guest.TurnProfiler.Report;
import pagedyno.harness.guest.TurnProfiler.Score;
import pagedyno.harness.host.ThreadTimes.Reading;
import pagedyno.harness.host.ThreadTimes.Scheduled;
import pagedyno.harness.jars.JarBenchmark.Slot;
import pagedyno.harness.result.Case;

/** The figures of turns that the test has written down. Each turn lasts a millisecond, and has 100 operations. */
class TurnsTest {
    private static final long WALL = 1_000_000;
    private static final Turn.Cpu BUSY = new Turn.Cpu(WALL, 0, 0, 0, 0);

    private static Turns turns(Mode mode, int threads, Turn... turns) {
        Phase phase = new Phase(2, WALL, 1);
        Declared declared = new Declared(
                "x",
                mode,
                TimeUnit.MICROSECONDS,
                Map.of(),
                phase,
                phase,
                threads,
                List.of(),
                4,
                null,
                List.of(),
                0,
                false);
        Case key = new Case(JarRows.SUITE, "b", "x", mode.shortLabel(), new TreeMap<>());
        return new Turns(
                new JarBenchmark(new JmhJar(Path.of("b"), List.of(), List.of()), key, declared, 0),
                List.of(),
                List.of(turns));
    }

    private static Turn turn(int iteration, double score, Turn.Cpu cpu) {
        Map<String, Score> scores =
                Map.of("", new Score(score, "unit"), "hits", new Score(score, "#"), "rate", new Score(score, "ops/us"));
        return new Turn(
                new Slot(iteration, true, WALL), new Report(WALL, 100, 100, 10 + 20L * iteration, 800, scores), cpu);
    }

    @ParameterizedTest
    @CsvSource({"AverageTime, 5000, 5", "Throughput, 200, 5", "SampleTime, 6500, 6.5"})
    void iterationsAreAveragedAsJmhDoesAndSamplesArePooled(Mode mode, double nanos, double score) {
        Turns two = turns(mode, 1, turn(0, 2, BUSY), turn(1, 8, BUSY));
        assertThat(two.nanos("")).isCloseTo(nanos, withinPercentage(1e-6));
        assertThat(two.scores().get("").value()).isCloseTo(score, withinPercentage(1e-6));
        assertThat(two.counters()).isEqualTo(Map.of("hits", new Score(10, "#"), "rate", new Score(5, "ops/us")));
    }

    @ParameterizedTest
    @CsvSource({"1, 10, 9000", "1, 5, 4500", "1, 4.9, NaN", "2, 1, 9000"})
    void cpuTimeHasTheCollectorButNotTheFixtures(int threads, double micros, double nanos) {
        Turns one = turns(Mode.AverageTime, threads, turn(0, micros, new Turn.Cpu(0.7 * WALL, 0.2 * WALL, 0, 0, 0)));
        assertThat(one.cpuNanos()).isCloseTo(nanos, within(1e-6));
    }

    @Test
    void theRestFollowsFromTheClocks() {
        Turns one = turns(Mode.AverageTime, 2, turn(0, 10, new Turn.Cpu(WALL, 0.2 * WALL, 0.3 * WALL, 0, 0.1 * WALL)));
        assertThat(one.waitingShare()).isCloseTo(0.25, within(1e-9));
        assertThat(one.shareBetweenTurns()).isCloseTo(0.1, within(1e-9));
        assertThat(one.callNanos()).isEqualTo(40_000);
        assertThat(one.allocatedBytesPerSecond()).isEqualTo(800_000);
        assertThat(one.cores()).isEqualTo(2);
        assertThat(turns(Mode.AverageTime, 1, turn(0, 10, new Turn.Cpu(1.05 * WALL, 0, 0, 0, 0)))
                        .cores())
                .isEqualTo(1);
        assertThat(turns(Mode.AverageTime, 1, turn(0, 10, new Turn.Cpu(2.5 * WALL, 0, 0, 0, 0)))
                        .cores())
                .isEqualTo(3);
    }

    @ParameterizedTest
    @CsvSource({"10, 0.6, true", "10, 0.5, false", "4, 1, false"})
    void cpuTimeIsJudgedOnlyWhereItIsMostOfTheScore(double micros, double busy, boolean isJudged) {
        Turns side = turns(Mode.AverageTime, 1, turn(0, micros, new Turn.Cpu(busy * WALL, 0, 0, 0, 0)));
        assertThat(new JarRound(side, side, true).mostlyComputes()).isEqualTo(isJudged);
    }

    @ParameterizedTest
    @CsvSource({"700, 290, 290", "700, 400, 300", "700, 250, 250", "700, 240, 0"})
    void onlyAThreadThatNeverSleptIsExcusedItsWaitForACore(long ran, long queued, double starved) {
        List<Scheduled> helpers = List.of(new Scheduled(5, 1), new Scheduled(ran, queued), new Scheduled(9, 2));
        Turn.Cpu cpu = ForkTimes.between(
                new Reading(100, 10, 0), new Reading(130, 15, 0), new Reading(844, 60, 0), helpers, 1000);
        assertThat(cpu).isEqualTo(new Turn.Cpu(714, 50, queued + 3.0, starved, 30));
    }
}
