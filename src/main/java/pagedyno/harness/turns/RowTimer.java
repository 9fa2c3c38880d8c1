package pagedyno.harness.turns;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntToLongFunction;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.host.ThreadTimes;
import pagedyno.harness.host.Watchdog;
import pagedyno.harness.result.Binding;
import pagedyno.harness.result.Part;

/**
 * Takes one row's turns. Its pass is cut into slices of about a turn. Pages differ in cost, so the time of a pass is the
 * sum of each slice's mean, however often each one came up.
 */
final class RowTimer {
    private static final long TURN_NANOS = 2_000_000;

    /** A pool or a table cannot be touched beforehand, and takes several passes to come back into the caches. */
    private static final long REFILLED_TURN_NANOS = 20_000_000;

    private static final int MAX_SLICES = 32;
    private static final int MOST_REPEATS = 10_000;

    /** A virtual machine's CPU clock may stand still for a pass, which must not make the next turn last for seconds. */
    private static final int MOST_GROWTH = 16;

    private static final int EMPTY_BATCHES = 110;

    /** Enough for C2 to take a method without loops, under {@link JitSettings}. */
    private static final int WARM_CALLS = 2200;

    /** These are CPU time, so that a busy machine warms a row as well as an idle one. */
    private static final long JAVA_WARM_NANOS = 1_200_000_000;

    private static final long NATIVE_WARM_NANOS = 40_000_000;

    /** Work that a call leaves to its helpers is waited for, so that the next row is not charged for it. */
    private static final long HELPERS_PATIENCE_NANOS = 200_000_000;

    /** A row that allocates less, in bytes a second, would not fill the young generation within the time below. */
    private static final double LEAST_ALLOCATION = Jvms.YOUNG_BYTES / 2.0;

    private static final long COLLECTING_NANOS = 2_000_000_000L;
    private static final int COLLECTIONS = 3;

    /** The JVM itself stops a thread now and then. */
    private static final double LEAST_SLEEP = 0.01;

    final TimedRow row;
    final long turnNanos;
    private final TurnClock clock;
    private final long warmNanos;
    private final List<Visit> visits = new ArrayList<>();
    private int slices;
    private int repeats = 1;
    private int slicesEachTurn = 1;
    private int slice;
    private boolean frozen;
    private boolean recording;
    private long calls;
    private long spentNanos;
    private long timedNanos;
    private long passNanos;
    private long helperNanos;
    private long warmCpuNanos;
    private long warmSleptNanos;
    private long batchBytes;
    private double collectorShare;
    private boolean outlasted;

    @SuppressWarnings("UnusedVariable") // Keeps the results alive.
    private long checksum;

    /** What a slice cost, with all of its repeats. */
    private record Visit(
            int slice,
            int repeats,
            long cpu,
            long helpers,
            long collector,
            long wall,
            long processCpu,
            long allocated) {}

    RowTimer(TimedRow row, TurnClock clock) {
        this.row = row;
        this.clock = clock;
        turnNanos = row.refills() ? REFILLED_TURN_NANOS : TURN_NANOS;
        warmNanos = row.spec().binding() == Binding.JAVA ? JAVA_WARM_NANOS : NATIVE_WARM_NANOS;
        slices = Math.min(row.places(), MAX_SLICES);
        // Opening a row verifies one pass.
        calls = row.places();
        // A turn is one call of JMH's loop, so it would reach the optimizing compiler only in the middle of the timing.
        for (int batch = 0; batch < EMPTY_BATCHES; batch++) {
            var _ = row.run(row.places(), 0);
        }
    }

    long calls() {
        return calls;
    }

    long sleptNanos() {
        return warmSleptNanos;
    }

    boolean isCold() {
        return calls < WARM_CALLS && spentNanos < warmNanos;
    }

    void takeTurn() {
        long end = clock.wall() + turnNanos * 3 / 4;
        for (int done = 0; done < slicesEachTurn || clock.wall() < end; done++) {
            runSlice();
        }
    }

    private int placeOf(int someSlice) {
        return (int) ((long) row.places() * someSlice / slices);
    }

    private void runSlice() {
        long start = clock.threadCpu();
        ThreadTimes.Reading before = clock.others();
        if (slice == 0 && row.refills()) {
            row.refill();
        }
        int from = placeOf(slice);
        int to = placeOf(slice + 1);
        for (int place = from; place < to; place++) {
            checksum += row.fixture().touch(row.stepAt(place));
        }
        row.mark(from);
        TurnClock.Waits waitsBefore = clock.waits();
        long cpuAtBegin = clock.threadCpu();
        long begin = clock.wall();

        long allocated = clock.allocatedBytes();
        long processCpu = clock.processCpu();
        long cpuBefore = clock.threadCpu();
        long around = clock.wall();
        long wall = Math.max(1, row.run(from, (to - from) * repeats));
        around = clock.wall() - around;
        long cpuAfter = clock.threadCpu();
        allocated = Math.max(0, clock.allocatedBytes() - allocated - batchBytes);
        // JMH's own work around the calls, and the fixtures between them, are not the row's.
        double timed = (double) wall / (double) Math.max(wall, around);
        processCpu = Math.round(timed * (double) (clock.processCpu() - processCpu));
        long offCore = clock.wall() - begin - (clock.threadCpu() - cpuAtBegin);
        TurnClock.Waits waits = clock.waits();
        awaitHelpers();
        ThreadTimes.Reading after = clock.others();
        long helpers = after.helpers() - before.helpers();
        long cpu = Math.max(1, Math.round(timed * (double) (cpuAfter - cpuBefore - clock.readingCost())) + helpers);
        // A wait for helpers or for the collector is in their CPU time already.
        long collector = after.collector() - before.collector();
        long unexplained = offCore - (waits.readyNanos() - waitsBefore.readyNanos()) - helpers - collector;
        long slept = waits.count() == waitsBefore.count() ? 0 : Math.max(0, unexplained);
        if (!isCold()) {
            warmCpuNanos += cpu;
            warmSleptNanos += slept;
        }
        helperNanos += helpers;
        calls += (long) (to - from) * repeats;
        spentNanos += cpuAfter - start + helpers + slept;
        timedNanos += cpu;
        passNanos += (cpu + slept) / repeats;
        if (recording) {
            visits.add(new Visit(slice, repeats, cpu, helpers, collector, wall, processCpu, allocated));
        }
        if (++slice == slices) {
            endPass();
        }
    }

    @SuppressWarnings(
            "ThreadPriorityCheck") // A sleep would let the core slow down, and a spin could starve the helper.
    private void awaitHelpers() {
        for (long giveUp = clock.wall() + HELPERS_PATIENCE_NANOS;
                !outlasted && clock.hasWork(ThreadTimes.Role.HELPER);
                Thread.yield()) {
            outlasted = clock.wall() > giveUp;
        }
    }

    /** Whether some helper never came to rest after a turn. */
    boolean wasOutlasted() {
        return outlasted;
    }

    boolean hasHelpers() {
        return helperNanos > spentNanos / 100;
    }

    /**
     * Finds what the collector adds to a row that allocates. Its pauses are too rare for the turns, and there they would
     * also copy what other rows have left. So the row runs alone, from an empty young generation to the end of a collection.
     */
    void chargeCollector() {
        double cpu = pass(Visit::cpu);
        if (1e9 * pass(Visit::allocated) / cpu < LEAST_ALLOCATION && pass(Visit::collector) < cpu / 100) {
            return;
        }
        recording = false;
        Watchdog.rest();
        clock.collectAll();
        long first = clock.collections();
        long collector = clock.others().collector();
        long start = spentNanos;
        long timed = timedNanos;
        for (long seen = first; seen < first + COLLECTIONS && spentNanos - start < COLLECTING_NANOS; ) {
            runSlice();
            if (clock.collections() > seen) {
                seen = clock.collections();
                collectorShare = (double) (clock.others().collector() - collector) / (double) (timedNanos - timed);
            }
        }
    }

    /** A short pass is repeated to fill a turn, unless it uses up its state. */
    private void endPass() {
        if (!frozen) {
            slices = Math.clamp(Math.ceilDiv(passNanos, turnNanos), 1, Math.min(row.places(), MAX_SLICES));
            int most = row.refills() || slices > 1 ? 1 : Math.min(MOST_GROWTH * repeats, MOST_REPEATS);
            repeats = Math.clamp(turnNanos / Math.max(1, passNanos), 1, most);
        }
        slice = 0;
        passNanos = 0;
    }

    /** From here on the slices stay as they are. A slow row takes longer turns, so that it ends a pass within that many. */
    void startRecording(int turns) {
        slicesEachTurn = Math.ceilDiv(slices, turns);
        long before = clock.allocatedBytes();
        var _ = row.run(placeOf(slice == 0 ? slices : slice), 0);
        batchBytes = clock.allocatedBytes() - before;
        frozen = true;
        recording = true;
    }

    boolean hasWholePass() {
        return visits.size() >= slices;
    }

    private double drift() {
        double[] means = means(Visit::cpu);
        return Drift.of(visits.stream()
                .mapToDouble(visit -> (double) visit.cpu / visit.repeats / means[visit.slice])
                .toArray());
    }

    double operationsInAPass() {
        return sum(row.fixture()::operations);
    }

    private double sum(IntToLongFunction figure) {
        long sum = 0;
        for (int place = 0; place < row.places(); place++) {
            sum += figure.applyAsLong(row.stepAt(place));
        }
        return (double) sum;
    }

    /** What its sleeps add to its CPU time. They may be rare, so all turns since it was warm count. */
    private double sleepShare() {
        double share = (double) warmSleptNanos / (double) Math.max(1, warmCpuNanos);
        return share < LEAST_SLEEP ? 0 : share;
    }

    Timing timing(boolean compiling, @Nullable String uncounted, Map<Part, Double> partShares) {
        double operations = operationsInAPass();
        double sleepShare = sleepShare();
        double withAll = 1 + collectorShare + sleepShare;
        return new Timing(
                row.path(),
                operations / row.places(),
                withAll * pass(Visit::cpu) / operations,
                pass(Visit::wall) / operations,
                sum(row.fixture()::inputBytes) / operations,
                pass(Visit::allocated) / operations,
                100 * pass(Visit::processCpu) / pass(Visit::wall),
                drift(),
                compiling,
                partShares,
                Math.max(0, pass(Visit::helpers) / pass(Visit::cpu) + collectorShare) / withAll,
                sleepShare / withAll,
                uncounted,
                Jvms.ownArguments());
    }

    private double pass(ToDoubleFunction<Visit> figure) {
        return Arrays.stream(means(figure)).sum();
    }

    /** By slice. */
    private double[] means(ToDoubleFunction<Visit> figure) {
        double[] means = new double[slices];
        int[] counts = new int[slices];
        for (Visit visit : visits) {
            means[visit.slice] +=
                    (figure.applyAsDouble(visit) / visit.repeats - means[visit.slice]) / ++counts[visit.slice];
        }
        return means;
    }
}
