package pagedyno.harness.jars;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.openjdk.jmh.annotations.Mode;
import pagedyno.harness.compare.CompareMetric;
import pagedyno.harness.compare.CompareView;
import pagedyno.harness.compare.Gates;
import pagedyno.harness.compare.JarComparison;
import pagedyno.harness.guest.Declared;
import pagedyno.harness.guest.Declared.Phase;
import pagedyno.harness.guest.TurnProfiler.Report;
import pagedyno.harness.guest.TurnProfiler.Score;
import pagedyno.harness.host.Fork;
import pagedyno.harness.host.Machine;
import pagedyno.harness.host.Progress;
import pagedyno.harness.jars.JarBenchmark.Slot;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.JarFigures;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.NumberText;
import pagedyno.harness.result.Run;
import pagedyno.harness.result.Verdict;

/** Comparisons of jars on forks of the test's own, whose calls cost exactly what the test says. */
class JarRoundsTest {
    private static final long SECOND = 1_000_000_000;
    private static final Phase FIVE_SECONDS = new Phase(5, SECOND, 1);
    private static final Gates GATE = new Gates(2, 5.0, false, null, null);

    @TempDir
    Path folder;

    private final List<FakeFork> forks = new ArrayList<>();
    private final Map<String, Model> models = new HashMap<>();
    private final Map<String, Map<Case, Declared>> declared =
            Map.of("a", new LinkedHashMap<>(), "b", new LinkedHashMap<>());
    private long now;

    /** How a side behaves. By default a call takes 10 microseconds, all on the processor. */
    @SuppressWarnings("UnusedVariable") // Its subclasses use them.
    private static class Model {
        double nanos(FakeFork fork, String label) {
            return 10_000;
        }

        double cpuShare(FakeFork fork) {
            return 1;
        }

        double starvedShare() {
            return 0;
        }

        long bytes() {
            return 0;
        }

        double shareBetweenTurns() {
            return 0;
        }
    }

    private static Model taking(ToDoubleFunction<FakeFork> nanos) {
        return new Model() {
            @Override
            double nanos(FakeFork fork, String label) {
                return nanos.applyAsDouble(fork);
            }
        };
    }

    private final class FakeFork implements JarFork {
        final JarBenchmark benchmark;
        final Model model;
        final List<String> flags;
        final List<Long> turns = new ArrayList<>();
        Slot slot;
        long ranNanos;

        long start;
        boolean isClosed;
        boolean isInTurn;
        boolean hadItsLast;
        boolean ranBesideAnother;

        FakeFork(JarBenchmark benchmark, List<String> flags) {
            this.benchmark = benchmark;
            this.flags = flags;
            model = models.getOrDefault(
                    benchmark.jar().path().getFileName() + " " + benchmark.key().op(), new Model());

            forks.add(this);
        }

        @Override
        public List<String> jvmArguments() {
            return flags;
        }

        @Override
        public void begin(Slot next, long nanos, boolean isLast) {
            assertThat(hadItsLast).isFalse();
            hadItsLast = isLast;
            ranBesideAnother |= forks.stream().anyMatch(fork -> fork.isInTurn);
            isInTurn = true;
            slot = next;
            start = now;
            turns.add(nanos == 0 ? 10_000 : nanos);
        }

        @Override
        public Turn finish() {
            isInTurn = false;
            long wall = turns.getLast();
            Declared its = benchmark.declared();
            Map<String, Score> scores = new HashMap<>();
            for (String label : Lists.concat(List.of(""), its.methods())) {
                double nanos = model.nanos(this, label) / (1 - model.starvedShare());
                scores.put(label, new Score(its.mode() == Mode.Throughput ? 1 / nanos : nanos, "unit"));
            }
            long operations = Math.round((double) wall * (1 - model.starvedShare()) / model.nanos(this, ""));
            double starved = (double) wall * model.starvedShare();
            double cpu = its.threads() * ((double) wall - starved) * model.cpuShare(this);
            ranNanos += wall;
            now = Math.max(now, start + wall);
            Report report = new Report(wall, operations, operations, operations, operations * model.bytes(), scores);
            return new Turn(
                    slot, report, new Turn.Cpu(cpu, 0, starved, starved, model.shareBetweenTurns() * (double) wall));
        }

        @Override
        public void close() {
            isClosed = true;
        }
    }

    private static Declared declared(
            Mode mode, List<String> methods, int operationsPerInvocation, boolean seesIterations) {
        return new Declared(
                "x",
                mode,
                TimeUnit.NANOSECONDS,
                Map.of(),
                FIVE_SECONDS,
                FIVE_SECONDS,
                Math.max(1, methods.size()),
                methods,
                operationsPerInvocation,
                null,
                List.of(),
                0,
                seesIterations);
    }

    private static Declared plain() {
        return declared(Mode.Throughput, List.of(), 1, false);
    }

    private JmhJar jar(String side) {
        return new JmhJar(folder.resolve(side), List.of(), List.of());
    }

    private void declare(String side, String op, Declared one) {
        Case key = new Case(JarRows.SUITE, "b", op, one.mode().shortLabel(), new TreeMap<>());
        declared.get(side).put(key, one);
    }

    private void both(String op, Declared one, Model inB) {
        declare("a", op, one);
        declare("b", op, one);
        models.put("b " + op, inB);
    }

    private JarComparison comparison(Gates gates) throws IOException {
        List<JarSide> sides = new ArrayList<>();
        for (String side : List.of("a", "b")) {
            Files.createDirectories(folder.resolve(side));
            sides.add(new JarSide(jar(side), "1.37", new Phases(null, null)));
            declared.get(side).forEach(sides.getLast()::add);
        }
        return new JarComparison(
                sides.get(0),
                sides.get(1),
                gates,
                (benchmark, flags, _) -> new FakeFork(benchmark, flags),
                Progress.silent());
    }

    private Run judged(Gates gates) throws IOException {
        JarComparison comparison = comparison(gates);
        comparison.measure(System.nanoTime() + 600 * SECOND, true);
        assertThat(forks).allMatch(fork -> fork.isClosed);
        return comparison.result("a", "b", Machine.describe("")).run();
    }

    private double speed() throws IOException {
        Run run = judged(GATE);
        assertThat(GATE.pass(run)).isEqualTo(run.rows().getFirst().speedup().value() > 0.99);
        return run.rows().getFirst().speedup().value();
    }

    @Test
    void theSameCodeIsClearedAfterOneWholeRoundAndShortOnes() throws IOException {
        both("run", plain(), new Model());
        Run run = judged(GATE);
        assertThat(GATE.pass(run)).isTrue();
        assertThat(run.rows().getFirst().jmh().rounds())
                .extracting(JarFigures.OfRound::whole)
                .containsExactly(true, false, false, false, false);
        assertThat(run.rows().getFirst().metric(CompareMetric.NANOS_PER_OP_B))
                .isCloseTo(10_000, withinPercentage(0.01));
        assertThat(forks.subList(0, 2)).allMatch(fork -> fork.ranNanos == 10 * SECOND && fork.turns.size() > 500);
        assertThat(forks.getLast().ranNanos).isEqualTo(SECOND);
    }

    @ParameterizedTest
    @EnumSource(value = Mode.class, names = "All", mode = EnumSource.Mode.EXCLUDE)
    void aTenthMoreTimeReadsAsThatInEveryMode(Mode mode) throws IOException {
        both("run", declared(mode, List.of(), 1, false), taking(_ -> 11_000));
        assertThat(speed()).isCloseTo(1 / 1.1, within(0.001));
    }

    @ParameterizedTest
    @ValueSource(doubles = {1.5, 4.9, 7, 9})
    void whatIsSlowOnlyLaterGetsJmhsScore(double seconds) throws IOException {
        both("run", plain(), taking(fork -> (double) fork.ranNanos < seconds * SECOND ? 10_000 : 20_000));
        assertThat(speed()).isCloseTo(1 - 0.5 * Math.min(1, (10 - seconds) / 5), within(0.005));
    }

    @Test
    void aBenchmarkThatSeesItsIterationsGetsThemWhole() throws IOException {
        both("run", declared(Mode.AverageTime, List.of(), 1, true), new Model());
        assertThat(speed()).isCloseTo(1, within(0.001));
        assertThat(forks)
                .allMatch(fork -> fork.flags.isEmpty() && fork.turns.stream().allMatch(nanos -> nanos == SECOND));
        assertThat(forks.getFirst().hadItsLast).isTrue();
    }

    @Test
    void aRateLimitThatRefillsInThePausesIsFound() throws IOException {
        both("run", plain(), new Model() {
            @Override
            double nanos(FakeFork fork, String label) {
                return 10_000 / cpuShare(fork);
            }

            @Override
            double cpuShare(FakeFork fork) {
                return fork.turns.getLast() < SECOND / 10 ? 1 : 0.8;
            }
        });
        assertThat(speed()).isCloseTo(0.8, within(0.001));
    }

    @Test
    void timeWithoutACoreIsTakenOut() throws IOException {
        both("run", plain(), new Model() {
            @Override
            double starvedShare() {
                return 0.3;
            }
        });
        assertThat(speed()).isCloseTo(1, within(0.001));
    }

    @Test
    void twiceTheCpuTimeFailsTheGateAtTheSameScore() throws IOException {
        both("run", plain(), new Model() {
            @Override
            double cpuShare(FakeFork fork) {
                return 2;
            }
        });
        Run run = judged(GATE);
        assertThat(run.rows().getFirst().speedup().value()).isCloseTo(1, within(0.001));
        assertThat(GATE.pass(run)).isFalse();
        assertThat(new CompareView().conclusion(run)).contains("run needs over 5% more CPU time in B.");
        assertThat(new Gates(2, null, true, null, null).pass(run)).isFalse();
    }

    @Test
    void eachMethodOfAGroupIsARow() throws IOException {
        both("pair", declared(Mode.Throughput, List.of("read", "write"), 1, false), new Model() {
            @Override
            double nanos(FakeFork fork, String label) {
                return label.equals("write") ? 200_000 : 10_000;
            }
        });
        Run run = judged(GATE);
        assertThat(run.rows())
                .extracting(
                        row -> row.op() + " " + NumberText.figure(row.speedup().value()))
                .containsExactly("pair 1.00", "pair:read 1.00", "pair:write 0.050");
        assertThat(GATE.pass(run)).isFalse();
    }

    @Test
    void aRowThatBreaksInALaterRoundIsNotComparedAndTheOthersGoOn() throws IOException {
        both("breaks", plain(), taking(_ -> {
            if (forks.size() > 4) {
                throw new Fork.Broken("b: OutOfMemoryError", "its last words", false);
            }
            return 10_000;
        }));
        both("sound", plain(), new Model());
        Run run = judged(GATE);
        assertThat(run.rows().getFirst().notCompared()).contains("OutOfMemoryError", "logs/breaks.log");
        assertThat(run.rows().getLast().speedup().low()).isGreaterThan(1 / 1.05);
        assertThat(GATE.pass(run)).isFalse();
    }

    @Test
    void sidesThatShareAFileRunOneAfterTheOther() throws IOException {
        both("run", plain(), taking(_ -> {
            if (forks.stream().filter(fork -> !fork.isClosed).count() > 1) {
                throw new Fork.Broken("b: locked", "", true);
            }
            return 10_000;
        }));
        Run run = judged(GATE);
        assertThat(GATE.pass(run)).isTrue();
        assertThat(run.notes()).singleElement().asString().contains("both sides ran at once", "b: locked");
    }

    @Test
    void aNewBenchmarkPassesButOneThatIsLostOrCountsOtherwiseDoesNot() throws IOException {
        both("kept", plain(), new Model());
        declare("b", "added", plain());
        Run run = judged(GATE);
        assertThat(run.rows().getLast().verdict()).isEqualTo(Verdict.NEW);
        assertThat(GATE.pass(run)).isTrue();

        declare("a", "lost", plain());
        declare("a", "counted", plain());
        declare("b", "counted", declared(Mode.Throughput, List.of(), 4, false));
        assertThat(judged(GATE).unavailable())
                .satisfiesExactly(
                        row -> assertThat(row.reason()).contains("@OperationsPerInvocation is 1 in A, and 4 in B"),
                        row -> assertThat(row.reason()).contains("has no such benchmark"));
    }

    private static Model allocating(long bytes) {
        return new Model() {
            @Override
            long bytes() {
                return bytes;
            }
        };
    }

    @Test
    void allocationHasItsOwnGateAndMuchOfItGetsATouchedHeap() throws IOException {
        both("run", plain(), allocating(10_024));
        models.put("a run", allocating(10_000));
        Run run = judged(GATE);
        assertThat(new Gates(2, null, false, null, 24.0).pass(run)).isTrue();
        assertThat(new Gates(2, null, false, null, 23.0).pass(run)).isFalse();
        assertThat(run.environment().forkArguments()).contains("-XX:+AlwaysPreTouch");
        assertThat(new CompareView().subject(run)).contains("-Xms1g -XX:+AlwaysPreTouch");
    }

    @Test
    void sidesThatDriftTogetherAreNamed() throws IOException {
        Model growing = taking(fork -> 10_000 + (double) fork.ranNanos / 100_000);
        both("run", plain(), growing);
        models.put("a run", growing);
        assertThat(judged(GATE).notes()).hasSize(2).allMatch(note -> note.contains("had not settled"));
    }

    @Test
    void aPlanThatDoesNotFitIsRefusedBeforeAnyFork() throws IOException {
        IntStream.range(0, 200).forEach(number -> both("run" + number, plain(), new Model()));
        JarPlan plan = comparison(GATE).plan();
        assertThatThrownBy(() -> plan.announce(null, Progress.silent()))
                .hasMessageContainingAll("200 rows", "30 minutes", "--exclude");
        plan.announce(200 * 21, Progress.silent());
        assertThat(plan.rows()).hasSize(200);
        assertThat(forks).isEmpty();
    }

    /** The rounds of the first benchmark. */
    private static List<Boolean> wholeRounds(Run run) {
        return run.rows().getFirst().jmh().rounds().stream()
                .map(JarFigures.OfRound::whole)
                .toList();
    }

    private int roundOf(FakeFork fork) {
        return forks.indexOf(fork) / 2;
    }

    @Test
    void slowCallsGetTurnsOfAHundredAndAnInterpretedLoop() throws IOException {
        both("run", plain(), taking(_ -> 1_000_000));
        models.put("a run", taking(_ -> 1_000_000));
        assertThat(speed()).isCloseTo(1, within(0.001));
        assertThat(forks.getFirst().flags).anyMatch(flag -> flag.contains("CompileThresholdScaling"));
        assertThat(forks.getLast().flags).anyMatch(flag -> flag.contains("exclude"));
        assertThat(forks.getLast().turns.getLast()).isEqualTo(SECOND / 10);
    }

    @Test
    void aSlowStartDoesNotDecideTheLengthOfTheTurns() throws IOException {
        Model slowAtFirst = taking(fork -> fork.ranNanos < SECOND / 2 ? 1_000_000 : 10_000);
        both("run", plain(), slowAtFirst);
        models.put("a run", slowAtFirst);
        assertThat(speed()).isCloseTo(1, within(0.001));
        assertThat(forks).allMatch(fork -> fork.flags.toString().contains("CompileThresholdScaling"));
    }

    @Test
    void aSlotThatRanWithoutTurnsNeverStandsForTheMeasurement() throws IOException {
        both("run", plain(), taking(fork -> fork.slot.iteration() < 2 ? 10_000 : 11_000));
        assertThat(speed()).isCloseTo(1 / 1.1, within(0.001));
        assertThat(forks.getLast().slot).isEqualTo(new Slot(5, true, SECOND / 2));
    }

    @ParameterizedTest
    @CsvSource({"false, 10000000", "true, 0"})
    void onlyAForkThatIsCutStartsWithAShortIteration(boolean seesIterations, long firstNanos) {
        Declared its = declared(Mode.Throughput, List.of(), 1, seesIterations);
        JarBenchmark one = new JarBenchmark(jar("a"), new Case(JarRows.SUITE, "b", "run", "", new TreeMap<>()), its, 0);
        List<Long> asked = new ArrayList<>();
        JarFork.Starter starter = (benchmark, flags, turnNanos) -> {
            asked.add(turnNanos);
            return new FakeFork(benchmark, flags);
        };
        var _ = new JarRounds(one, one, starter, 2).run(true);
        assertThat(asked).containsExactly(firstNanos, firstNanos);
    }

    @Test
    void aSideThatWorksBetweenItsTurnsRunsAlone() throws IOException {
        both("run", plain(), new Model() {
            @Override
            double shareBetweenTurns() {
                return 0.05;
            }
        });
        assertThat(judged(GATE).notes()).singleElement().asString().contains("held back", "ran alone");
    }

    @Test
    void aSideThatAlwaysWaitsAlikeKeepsItsTurnsAndItsCpuTimeIsNotGated() throws IOException {
        for (String side : List.of("a", "b")) {
            declare(side, "run", plain());
            models.put(side + " run", new Model() {
                @Override
                double cpuShare(FakeFork fork) {
                    return side.equals("a") ? 0.1 : 0.3;
                }
            });
        }
        Run run = judged(GATE);
        assertThat(run.notes()).isEmpty();
        assertThat(GATE.pass(run)).isTrue();
        assertThat(run.rows().getFirst().metrics()).doesNotContainKey(CompareMetric.CPU_SPEEDUP.key());
        assertThat(wholeRounds(run)).hasSize(5);
    }

    @Test
    void shortRoundsThatContradictTheWholeOneAreFollowedByWholeOnes() throws IOException {
        both("run", plain(), taking(fork -> roundOf(fork) == 0 || fork.slot.isMeasured() ? 15_000 : 10_000));
        JarComparison comparison = comparison(GATE);
        comparison.measure(System.nanoTime() + 600 * SECOND, false);
        Run run = comparison.result("a", "b", Machine.describe("")).run();
        assertThat(wholeRounds(run)).startsWith(true, false).containsSubsequence(false, true);
        assertThat(run.rows().getFirst().speedup().high()).isLessThan(1 / 1.05);
    }

    @Test
    void noRoundEndsBeforeTheCpuTimeHasGrown() throws IOException {
        both("run", plain(), new Model() {
            @Override
            double cpuShare(FakeFork fork) {
                return fork.slot.isMeasured() ? 2 : 1;
            }
        });
        Run run = judged(GATE);
        assertThat(run.rows().getFirst().metric(CompareMetric.CPU_SPEEDUP)).isCloseTo(0.5, within(0.001));
        assertThat(wholeRounds(run)).hasSize(5);
    }

    @Test
    void noRoundEndsBeforeAMethodOfAGroupHasSlowed() throws IOException {
        both("pair", declared(Mode.Throughput, List.of("read", "write"), 1, false), new Model() {
            @Override
            double nanos(FakeFork fork, String label) {
                return label.equals("write") && fork.slot.isMeasured() ? 20_000 : 10_000;
            }
        });
        assertThat(judged(GATE).rows().getLast().jmh().rounds())
                .allMatch(round -> Math.round(round.b().nanosPerOp()) == 20_000);
    }

    @ParameterizedTest
    @CsvSource({"10000, 6", "20000, 5"})
    void aRowWaitsForItsCpuTimeUnlessItsScoreIsTooSlow(double nanos, int rounds) throws IOException {
        both("run", plain(), new Model() {
            @Override
            double nanos(FakeFork fork, String label) {
                return nanos;
            }

            @Override
            double cpuShare(FakeFork fork) {
                return 10_000 / nanos * (roundOf(fork) % 2 == 0 ? 0.7 : 1.4);
            }
        });
        Run run = judged(GATE);
        assertThat(wholeRounds(run)).hasSize(rounds);
        assertThat(GATE.pass(run)).isFalse();
    }

    @Test
    void aSideWithoutAnOperationIsNotCompared() throws IOException {
        both("run", plain(), taking(_ -> Double.POSITIVE_INFINITY));
        assertThat(judged(GATE).rows().getFirst().notCompared()).contains("no operation");
    }

    @ParameterizedTest
    @CsvSource({"1, 1, false", "2, 1, true", "2, 2, false", "3, 2, true"})
    void sidesWarmUpSideBySideOnlyWhereTheCoresSuffice(int cores, int busyInB, boolean sideBySide) {
        both("run", plain(), new Model() {
            @Override
            double cpuShare(FakeFork fork) {
                return busyInB;
            }
        });
        List<JarBenchmark> both = Stream.of("a", "b")
                .map(side -> new JarBenchmark(
                        jar(side), declared.get(side).keySet().iterator().next(), plain(), 0))
                .toList();
        JarRounds rounds = new JarRounds(
                both.getFirst(), both.getLast(), (benchmark, flags, _) -> new FakeFork(benchmark, flags), cores);
        assertThat(rounds.leastSeconds()).isEqualTo(cores > 1 ? 18 : 21);
        var _ = rounds.run(true);
        assertThat(forks.stream().anyMatch(fork -> fork.ranBesideAnother)).isEqualTo(sideBySide);
        // Two fifths of the warm-up and all of the measurement are in turns of 10 ms. The rest is six slots.
        assertThat(forks.getFirst().turns).hasSize(700 + 6);
        assertThat(forks.getFirst().turns.subList(206, 706)).containsOnly(TurnPlan.SHORTEST_TURN_NANOS);
    }

    @Test
    void aForkThatCannotStartEndsTheOther() {
        both("run", plain(), new Model());
        JarBenchmark one =
                new JarBenchmark(jar("a"), declared.get("a").keySet().iterator().next(), plain(), 0);
        JarFork.Starter starter = (benchmark, flags, _) -> {
            if (!forks.isEmpty()) {
                throw new Failure("no room");
            }
            return new FakeFork(benchmark, flags);
        };
        assertThatThrownBy(() -> new JarRounds(one, one, starter, 2).run(true)).hasMessage("no room");
        assertThat(forks).singleElement().matches(fork -> fork.isClosed);
    }
}
