package pagedyno.harness.turns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import pagedyno.bench.hot.HotSuite;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.host.Progress;
import pagedyno.harness.host.ThreadTimes;
import pagedyno.harness.result.Binding;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.Part;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.RowBuilder;
import pagedyno.harness.result.Speedup;
import pagedyno.harness.run.Effort;
import pagedyno.harness.run.SuiteTimes;
import pagedyno.harness.suite.row.Fixture;

/** The timer on a machine of the test's own, where each call costs exactly what the test says. */
class TimerTest {
    private static final long SECOND = 1_000_000_000;
    private static final int PLACES = 1000;

    private final FakeMachine machine = new FakeMachine();

    private static final class FakeMachine extends TurnClock {
        long wall;
        long cpu;
        long compilerCpu;
        long helperCpu;
        long helperBacklog;
        boolean spins;
        boolean cpuStandsStill;
        long collectorCpu;
        long collections;
        long allocated;
        long young;
        long childrenTicks;
        long sleeps;
        long readyNanos;

        /** What the JIT still has to do, in CPU time. */
        long queuedNanos;

        /** The shares of a core that the rows and the JIT get. */
        double rowsShare = 1;

        double jitShare = 1;

        /** By how much the core is slower at a time. */
        DoubleUnaryOperator slowness = _ -> 1;

        void work(double nanos) {
            long used = Math.round(nanos * slowness.applyAsDouble((double) wall / SECOND));
            cpu += cpuStandsStill ? 0 : used;
            readyNanos += Math.round((double) used / rowsShare) - used;
            pass(Math.round((double) used / rowsShare));
        }

        private void pass(long nanos) {
            long compiled = Math.min(queuedNanos, Math.round((double) nanos * jitShare));
            wall += nanos;
            queuedNanos -= compiled;
            compilerCpu += compiled;
        }

        @Override
        public long wall() {
            return wall;
        }

        @Override
        public long threadCpu() {
            work((double) readingCost());
            return cpu;
        }

        @Override
        public long readingCost() {
            return 300;
        }

        @Override
        public Waits waits() {
            return new Waits(sleeps, readyNanos);
        }

        void sleep(long nanos) {
            sleeps++;
            pass(nanos);
        }

        @Override
        public long processCpu() {
            return cpu + compilerCpu;
        }

        @Override
        public long allocatedBytes() {
            return allocated;
        }

        @Override
        public ThreadTimes.Reading others() {
            return new ThreadTimes.Reading(helperCpu, collectorCpu, compilerCpu);
        }

        @Override
        public boolean hasWork(ThreadTimes.Role role) {
            if (role == ThreadTimes.Role.COMPILER) {
                return queuedNanos > 0;
            }
            if (helperBacklog > 0 || spins) {
                helperBacklog = Math.max(0, helperBacklog - 1000);
                helperCpu += 1000;
                pass(1000);
            }
            return helperBacklog > 0 || spins;
        }

        void allocate(long bytes, long collectionNanos) {
            allocated += bytes;
            if ((young += bytes) >= Jvms.YOUNG_BYTES) {
                young = 0;
                collections++;
                collectorCpu += collectionNanos;
            }
        }

        @Override
        public long collections() {
            return collections;
        }

        @Override
        public void collectAll() {
            young = 0;
        }

        @Override
        public long childrenTicks() {
            return childrenTicks;
        }

        @Override
        public void rest() {
            pass(10_000_000);
        }
    }

    /** Touching its input, refilling and verifying all cost more than the row's work, and must not be timed. */
    private class FakeRow implements TimedRow, Fixture {
        private final RowSpec spec;
        private final IntToDoubleFunction nanos;
        final List<String> events = new ArrayList<>();

        FakeRow(String name, IntToDoubleFunction nanos) {
            this.spec = new RowSpec(
                    new Case("hot", name, "op", "data", new TreeMap<>()),
                    "",
                    0,
                    new RowSpec.Build(null, List.of()),
                    new Mailbox(""),
                    "",
                    Binding.JAVA,
                    0,
                    false);
            this.nanos = nanos;
        }

        @Override
        public long run(int from, int calls) {
            machine.work(3000); // What JMH does around a batch.
            long start = machine.wall();
            IntStream.range(from, from + calls)
                    .map(place -> place % PLACES)
                    .mapToDouble(nanos)
                    .forEach(machine::work);
            if (events.isEmpty() || !events.getLast().equals("run")) {
                events.add("run");
            }
            return machine.wall() - start;
        }

        @Override
        public RowSpec spec() {
            return spec;
        }

        @Override
        public int places() {
            return PLACES;
        }

        @Override
        public Fixture fixture() {
            return this;
        }

        @Override
        public int steps() {
            return PLACES;
        }

        @Override
        public int stepAt(int place) {
            return place;
        }

        @Override
        public void check(int step, long result) {}

        @Override
        public boolean refills() {
            return false;
        }

        @Override
        public void refill() {
            machine.work(50_000_000);
        }

        @Override
        public long touch(int place) {
            machine.work(2000);
            return 0;
        }

        @Override
        public void mark(int place) {}

        @Override
        public void verify() {
            machine.work(SECOND);
            events.add("verify");
        }

        @Override
        public long operations(int place) {
            return 1;
        }

        @Override
        public long inputBytes(int place) {
            return 8192;
        }

        @Override
        public List<Part> parts(int place) {
            return List.of(new Part(Part.By.KIND, place % 4 == 0 ? "rare" : "common"));
        }

        @Override
        public String path() {
            return null;
        }
    }

    private List<Timing> time(FakeRow... rows) {
        TurnsInFork turns = new TurnsInFork(List.of(rows), 200, machine);
        turns.settle();
        Map<RowSpec, Timing> timings = turns.time(true, TurnOfFork.NONE);
        return Stream.of(rows).map(row -> timings.get(row.spec())).toList();
    }

    private static double ratio(List<Timing> timings) {
        return timings.get(1).cpuNanos() / timings.get(0).cpuNanos();
    }

    @ParameterizedTest
    @ValueSource(doubles = {20, 10_000, 400_000})
    void twiceTheWorkReadsTwice(double nanos) {
        List<Timing> timings = time(new FakeRow("once", _ -> nanos), new FakeRow("twice", _ -> 2 * nanos));
        assertThat(timings.getFirst().cpuNanos()).isCloseTo(nanos, withinPercentage(0.01));
        assertThat(ratio(timings)).isCloseTo(2, within(0.001));
    }

    @Test
    void aClockThatStandsStillForAPassMakesNoEndlessTurn() {
        RowTimer timer = new RowTimer(new FakeRow("steady", _ -> 1800), machine);
        IntStream.range(0, 10).forEach(_ -> timer.takeTurn());
        machine.cpuStandsStill = true;
        timer.takeTurn();
        machine.cpuStandsStill = false;
        long start = machine.wall();
        timer.takeTurn();
        assertThat(machine.wall() - start).isLessThan(SECOND / 10);
    }

    @Test
    void twiceTheWorkReadsTwiceWhileTheCoreDrifts() {
        machine.slowness = seconds -> 1 + seconds;
        List<Timing> timings = time(new FakeRow("once", _ -> 10_000), new FakeRow("twice", _ -> 20_000));
        assertThat(timings.getFirst().cpuNanos()).isGreaterThan(13_000);
        assertThat(ratio(timings)).isCloseTo(2, within(0.02));
    }

    @Test
    void dearAndCheapPagesCountOnceEach() {
        Timing timing = time(new FakeRow("uneven", place -> place < PLACES / 10 ? 460_000 : 10_000))
                .getFirst();
        assertThat(timing.cpuNanos()).isCloseTo(55_000, withinPercentage(0.01));
    }

    @Test
    void eachKindOfPageGetsItsOwnTime() {
        Map<Part, Double> kinds = time(new FakeRow("mixed", place -> place % 4 == 0 ? 30_000 : 10_000))
                .getFirst()
                .partShares();
        assertThat(kinds.get(new Part(Part.By.KIND, "rare"))).isCloseTo(2, withinPercentage(0.1));
        assertThat(kinds.get(new Part(Part.By.KIND, "common"))).isCloseTo(2 / 3.0, withinPercentage(0.1));
    }

    @Test
    void refillsAreOffTheClockAndOutputsAreVerifiedAfterIt() {
        FakeRow row = new FakeRow("refilled", _ -> 1000) {
            @Override
            public boolean refills() {
                return true;
            }
        };
        TurnsInFork turns = new TurnsInFork(List.of(row), 200, machine);
        turns.settle();
        assertThat(turns.time(false, TurnOfFork.NONE).get(row.spec()).cpuNanos())
                .isCloseTo(1000, withinPercentage(0.01));
        assertThat(row.events).containsExactly("run", "verify");
    }

    @ParameterizedTest
    @ValueSource(doubles = {1, 0.01})
    void itWaitsForTheJitHoweverLittleCpuThatGets(double share) {
        machine.jitShare = share;
        machine.queuedNanos = 5 * SECOND;
        Timing timing = time(new FakeRow("slow until compiled", _ -> machine.queuedNanos > 0 ? 100_000 : 10_000))
                .getFirst();
        assertThat(timing.cpuNanos()).isCloseTo(10_000, withinPercentage(0.01));
        assertThat(timing.compiling()).isFalse();
    }

    @Test
    void aRowThatKeepsTheJitBusyGetsNoRatioAndItsNeighbourDoes() {
        FakeRow restless = new FakeRow("restless", _ -> {
            machine.queuedNanos += 50_000;
            return 100_000;
        });
        FakeRow calm = new FakeRow("calm", _ -> 100_000);
        FakeRow peer = new FakeRow("peer", _ -> 200_000);
        SuiteTimes times = times(restless, calm, peer);
        assertThat(result(times, restless).speedups()).isEmpty();
        assertThat(result(times, peer).speedups()).extracting(Speedup::over).containsExactly("calm");
        assertThat(result(times, calm).speedup().value()).isCloseTo(2, within(0.001));
        assertThat(times.notes())
                .singleElement()
                .asString()
                .contains("no ratio is given for restless op,", "idle machine");
    }

    @Test
    void aRowThatSlowsDownAloneInEveryRoundHasNotSettled() {
        long[] calls = {0};
        FakeRow leaking = new FakeRow("leaking", _ -> 10_000 + 2.0 * (double) calls[0]++) {
            @Override
            public void verify() {
                calls[0] = 0;
            }
        };
        FakeRow calm = new FakeRow("calm", _ -> 10_000);
        SuiteTimes times = times(leaking, calm, new FakeRow("peer", _ -> 10_000));
        assertThat(result(times, leaking).neverSettled()).isTrue();
        assertThat(result(times, calm).neverSettled()).isFalse();
        assertThat(result(times(leaking), leaking).neverSettled()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(doubles = {1, 0.4})
    void aRowIsChargedForItsSleepsButNotForABusyMachine(double shareOfACore) {
        machine.rowsShare = shareOfACore;
        int[] calls = {0};
        FakeRow sleeping = new FakeRow("sleeping", _ -> {
            if (++calls[0] % 100 == 0) {
                machine.sleep(1_000_000);
            }
            return 10_000;
        });
        FakeRow plain = new FakeRow("plain", _ -> 10_000);
        SuiteTimes times = times(plain, sleeping);
        assertThat(result(times, sleeping).speedup().value()).isCloseTo(0.5, within(0.01));
        assertThat(times.notes()).anyMatch(note -> note.contains("sleeping op includes the time in which it slept"));
    }

    @Test
    void aBusyMachineIsNamedAndLeavesCpuTimeAlone() {
        machine.rowsShare = 0.4;
        FakeRow row = new FakeRow("waiting", _ -> 10_000);
        SuiteTimes times = times(row);
        assertThat(result(times, row).cpuNanos()).isCloseTo(10_000, withinPercentage(0.01));
        assertThat(times.notes()).singleElement().asString().contains("busy", "40%");
    }

    @Test
    void aHelpersWorkIsChargedToItsRowEvenWhereItOutlastsTheCall() {
        FakeRow handing = new FakeRow("handing", _ -> {
            machine.helperBacklog += 19_000;
            return 1000;
        });
        FakeRow plain = new FakeRow("plain", _ -> 10_000);
        SuiteTimes times = times(handing, plain);

        assertThat(result(times, handing).cpuNanos()).isCloseTo(20_000, withinPercentage(0.01));
        assertThat(result(times, plain).cpuNanos()).isCloseTo(10_000, withinPercentage(0.01));
        assertThat(times.notes()).singleElement().asString().contains("handing op", "other threads");
    }

    @Test
    void theCollectorsWorkIsChargedToTheRowThatAllocates() {
        long callsInACollection = Jvms.YOUNG_BYTES / 4096;
        List<Timing> timings = time(new FakeRow("plain", _ -> 10_000), new FakeRow("allocating", _ -> {
            machine.allocate(4096, 5000 * callsInACollection);
            return 10_000;
        }));

        assertThat(timings.getFirst().cpuNanos()).isCloseTo(10_000, withinPercentage(0.01));
        assertThat(ratio(timings)).isCloseTo(1.5, within(0.01));
    }

    @Test
    void workThatBelongsToNoCallGetsNoRatio() {
        FakeRow piping = new FakeRow("piping", _ -> {
            machine.childrenTicks++;
            return 10_000;
        });
        assertThat(times(piping).notes()).singleElement().asString().contains("no ratio", "another process");
        machine.spins = true;
        FakeRow row = new FakeRow("spinning", _ -> 10_000);
        assertThat(result(times(row, new FakeRow("peer", _ -> 10_000)), row).speedups())
                .isEmpty();
    }

    /** Eight rounds, in which each row is set against all others. */
    private SuiteTimes times(FakeRow... rows) {
        SuiteTimes times = new SuiteTimes(new HotSuite(), Effort.DEFAULT, false);
        List<String> names = Stream.of(rows).map(row -> row.spec().key().impl()).toList();
        Stream.of(rows)
                .forEach(row -> times.add(
                        row.spec(),
                        Lists.where(names, name -> !name.equals(row.spec().key().impl()))));
        times.measure(8, Progress.silent(), () -> {}, _ -> {
            TurnsInFork turns = new TurnsInFork(List.of(rows), 200, machine);
            turns.settle();
            return turns.time(false, TurnOfFork.NONE);
        });
        return times;
    }

    private static Row result(SuiteTimes times, FakeRow row) {
        return times.fill(row.spec().key(), new RowBuilder(row.spec().key())).build();
    }
}
