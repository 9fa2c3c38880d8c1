package pagedyno.harness.jars;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import pagedyno.harness.host.Clocks;
import pagedyno.harness.host.LinuxThreads;
import pagedyno.harness.host.ThreadRole;

/** The CPU time of another JVM's turns, read from outside. Make it before that JVM's benchmark runs. */
final class ForkTimes {
    /** A thread that ran or was ready for this share of a turn has waited for nothing but a core. */
    private static final double NEVER_WAITED = 0.95;

    private final long pid;
    private final LinuxThreads threads;
    private final Map<String, Known> known = new HashMap<>();
    private final Map<ThreadRole, Long> totals = new EnumMap<>(ThreadRole.class);
    private long benchmarkBefore;
    private long collectorBefore;
    private long betweenTurns;

    /** A thread's nanoseconds on a core and in the queue for one: in all, and since the last reading. */
    private static final class Known {
        final ThreadRole role;
        long ran;
        long queued;
        long ranLately;
        long queuedLately;

        Known(ThreadRole role) {
            this.role = role;
        }
    }

    ForkTimes(long pid) {
        this.pid = pid;
        threads = new LinuxThreads(String.valueOf(pid));
        threads.ids().forEach(id -> known.put(id, new Known(ThreadRole.of(threads.name(id), true))));
        startTurn();
        collectorBefore = total(ThreadRole.COLLECTOR);
    }

    void startTurn() {
        betweenTurns = LinuxThreads.ARE_KNOWN ? read() : 0;
    }

    Turn.Cpu endTurn(long wall) {
        if (!LinuxThreads.ARE_KNOWN) {
            return Turn.Cpu.UNKNOWN;
        }
        long benchmark = read();
        long collector = total(ThreadRole.COLLECTOR) - collectorBefore;
        collectorBefore += collector;
        Known busiest = new Known(ThreadRole.HELPER);
        long ready = 0;
        for (Known thread : known.values()) {
            if (thread.role == ThreadRole.HELPER) {
                ready += thread.queuedLately;
                busiest = thread.ranLately > busiest.ranLately ? thread : busiest;
            }
        }
        // Where a thread sleeps, the time in which it wakes up is part of what the sleep costs.
        boolean neverWaited = (double) (busiest.ranLately + busiest.queuedLately) >= NEVER_WAITED * (double) wall;
        long starved = neverWaited ? Math.clamp(wall - busiest.ranLately, 0, busiest.queuedLately) : 0;
        return new Turn.Cpu(
                (double) benchmark, (double) collector, (double) ready, (double) starved, (double) betweenTurns);
    }

    /** Returns the benchmark's CPU time since the last reading. Threads that have ended count through the process's clock. */
    private long read() {
        known.values().forEach(thread -> thread.ranLately = thread.queuedLately = 0);
        for (String id : threads.ids()) {
            Known thread = known.computeIfAbsent(id, _ -> new Known(ThreadRole.of(threads.name(id), false)));
            String[] times = threads.read(id, "schedstat").split(" ", -1);
            if (times.length > 2) {
                thread.ranLately = Long.parseLong(times[0]) - thread.ran;
                thread.queuedLately = Long.parseLong(times[1]) - thread.queued;
                thread.ran += thread.ranLately;
                thread.queued += thread.queuedLately;
                totals.merge(thread.role, thread.ranLately, Long::sum);
            }
        }
        long others = total(ThreadRole.HARNESS) + total(ThreadRole.COLLECTOR) + total(ThreadRole.COMPILER);
        long lately = Clocks.processCpu(pid) - others - benchmarkBefore;
        benchmarkBefore += lately;
        return lately;
    }

    private long total(ThreadRole role) {
        return totals.getOrDefault(role, 0L);
    }
}
