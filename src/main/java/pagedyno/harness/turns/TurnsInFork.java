package pagedyno.harness.turns;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import pagedyno.harness.host.ThreadTimes;
import pagedyno.harness.host.Watchdog;
import pagedyno.harness.result.Binding;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.Part;

/**
 * Times rows in one JVM. They take short turns in shuffled order, so a core whose speed drifts slows them all alike.
 * Turns count only once the JIT has gone quiet.
 */
final class TurnsInFork {
    private static final long SHORTEST_STRETCH_NANOS = 100_000_000;
    private static final long STRETCH_NANOS_A_ROW = 10_000_000;

    /** Code that only a rare kind of page needs is still cold when the rest is compiled. If it costs much, this is enough to make it hot. */
    private static final long SOAK_NANOS_A_ROW = 60_000_000;

    /** The CPU time that the JIT may use on warm rows. It is no wall time, since a starved JIT must be waited for. */
    private static final long PATIENCE_NANOS = 20_000_000_000L;

    /** The JIT is quiet while it uses less than this share of the CPU time that the rows get. */
    private static final double QUIET = 0.06;

    private static final int FEWEST_CYCLES = 8;

    private final List<RowTimer> timers;
    private final TurnClock clock;
    private final long stretchNanos;
    private final long budgetNanos;
    private final int cycles;
    private final Set<RowTimer> compiling = new HashSet<>();

    TurnsInFork(List<? extends TimedRow> rows, int millisEachRow, TurnClock clock) {
        this.clock = clock;
        timers = rows.stream().map(row -> new RowTimer(row, clock)).toList();
        budgetNanos = millisEachRow * 1_000_000L * rows.size();
        long cycleNanos = timers.stream().mapToLong(one -> one.turnNanos).sum();
        cycles = (int) Math.max(FEWEST_CYCLES, budgetNanos / Math.max(1, cycleNanos));
        stretchNanos = Math.max(SHORTEST_STRETCH_NANOS, STRETCH_NANOS_A_ROW * rows.size());
    }

    /** Runs until every row has been called often enough to be compiled, and the compilers have nothing left to do. */
    void settle() {
        for (List<RowTimer> cold = timers; !cold.isEmpty(); cold = Lists.where(cold, RowTimer::isCold)) {
            cycle(cold);
        }
        restWhileJitWorks();
        List<RowTimer> inJava = Lists.where(timers, one -> one.row.spec().binding() == Binding.JAVA);
        for (long end = rowsCpu() + SOAK_NANOS_A_ROW * inJava.size(); !inJava.isEmpty() && rowsCpu() < end; ) {
            cycle(inJava);
        }
        long giveUp = clock.others().compilers() + PATIENCE_NANOS;
        while (!timers.isEmpty() && keepsJitBusy(timers, stretchNanos)) {
            if (clock.others().compilers() > giveUp) {
                compiling.addAll(Lists.where(timers, one -> keepsJitBusy(List.of(one), SHORTEST_STRETCH_NANOS)));
                return;
            }
        }
    }

    private void restWhileJitWorks() {
        Watchdog.rest();
        for (long giveUp = clock.others().compilers() + PATIENCE_NANOS;
                clock.hasWork(ThreadTimes.Role.COMPILER) && clock.others().compilers() < giveUp; ) {
            clock.rest();
        }
    }

    private boolean keepsJitBusy(List<RowTimer> rows, long nanos) {
        restWhileJitWorks();
        long compilers = clock.others().compilers();
        long start = rowsCpu();
        while (rowsCpu() - start < nanos) {
            cycle(rows);
        }
        return (double) (clock.others().compilers() - compilers) > QUIET * (double) (rowsCpu() - start)
                || clock.hasWork(ThreadTimes.Role.COMPILER);
    }

    private long rowsCpu() {
        return clock.threadCpu()
                + clock.others().helpers()
                + timers.stream().mapToLong(RowTimer::sleptNanos).sum();
    }

    private static void cycle(List<RowTimer> rows) {
        List<RowTimer> order = new ArrayList<>(rows);
        Collections.shuffle(order);
        order.forEach(RowTimer::takeTurn);
    }

    /** Times the rows, and then checks their outputs again. */
    Map<RowSpec, Timing> time(boolean byPart, TurnOfFork turn) {
        long children = clock.childrenTicks();
        timers.forEach(timer -> timer.startRecording(cycles));
        // Rows whose single step or refill outlasts a turn must not stretch the fork without bound.
        long left = 2 * budgetNanos;
        turn.enter();
        for (int done = 0; done < (left > 0 ? cycles : FEWEST_CYCLES) || !haveWholePasses(); done++) {
            turn.await();
            long start = clock.wall();
            cycle(timers);
            left -= clock.wall() - start;
        }
        turn.leave();
        String uncounted = clock.childrenTicks() > children
                ? "some of the work was done in another process"
                : worksBetweenCalls() ? "a thread of the measured code kept working between its calls" : null;
        timers.forEach(RowTimer::chargeCollector);

        Map<RowSpec, Timing> timings = new HashMap<>();
        for (RowTimer one : timers) {
            Map<Part, Double> parts = byPart && one.row.spec().copy() == 0 ? PartCosts.of(one.row) : Map.of();
            timings.put(one.row.spec(), one.timing(compiling.contains(one), uncounted, parts));
        }
        timers.forEach(timer -> timer.row.verify());
        return timings;
    }

    private boolean haveWholePasses() {
        return timers.stream().allMatch(RowTimer::hasWholePass);
    }

    /** Such work falls into every row's turns, so no row's time is its own. */
    private boolean worksBetweenCalls() {
        if (timers.stream().noneMatch(RowTimer::hasHelpers)) {
            return false;
        }
        Watchdog.rest();
        long helpers = clock.others().helpers();
        for (long end = clock.wall() + SHORTEST_STRETCH_NANOS; clock.wall() < end; ) {
            clock.rest();
        }
        return clock.others().helpers() - helpers > SHORTEST_STRETCH_NANOS / 100
                || timers.stream().anyMatch(RowTimer::wasOutlasted);
    }

    /** Goes on with the turns for a while, and returns the operations that the first row did. */
    double runFor(Duration time) {
        if (timers.isEmpty()) {
            return 0;
        }
        RowTimer first = timers.getFirst();
        long before = first.calls();
        for (long end = clock.wall() + time.toNanos(); clock.wall() < end; ) {
            cycle(timers);
        }
        Watchdog.rest();
        return (double) (first.calls() - before) * first.operationsInAPass() / first.row.places();
    }
}
