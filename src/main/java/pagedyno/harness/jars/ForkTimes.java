package pagedyno.harness.jars;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import pagedyno.harness.host.Clocks;
import pagedyno.harness.host.LinuxThreads;
import pagedyno.harness.host.ThreadRole;
import pagedyno.harness.result.Failure;

/** The CPU time of another JVM, read from outside. Make it before that JVM's benchmark runs. */
final class ForkTimes {
    /**
     * Nanoseconds since some fixed time.
     *
     * @param benchmark the workers, and any thread that they have started
     * @param waiting how long those were ready, but had no core
     */
    record Reading(long benchmark, long waiting, long collector, long compilers) {}

    private record Known(String name, ThreadRole role) {}

    private final long pid;
    private final LinuxThreads threads;
    private final Map<String, Known> known = new HashMap<>();
    private final Map<String, long[]> latest = new HashMap<>();

    ForkTimes(long pid) {
        this.pid = pid;
        threads = new LinuxThreads(String.valueOf(pid));
        if (!new File("/proc/self/schedstat").exists()) {
            throw new Failure("a JMH jar needs Linux, where its threads' CPU time is read from /proc/PID/schedstat");
        }
        threads.ids().forEach(id -> meet(id, true));
    }

    private void meet(String id, boolean atFirst) {
        String name = threads.name(id);
        known.put(id, new Known(name, ThreadRole.of(name, atFirst)));
    }

    /** Threads that have ended count through the clock of the process. */
    Reading read() {
        for (String id : threads.ids()) {
            if (!known.containsKey(id)) {
                meet(id, false);
            }
            String[] times = threads.read(id, "schedstat").split(" ", -1);
            if (times.length > 2) {
                latest.put(id, new long[] {Long.parseLong(times[0]), Long.parseLong(times[1])});
            }
        }
        long collector = sum(ThreadRole.COLLECTOR, 0);
        long compilers = sum(ThreadRole.COMPILER, 0);
        return new Reading(
                Clocks.processCpu(pid) - sum(ThreadRole.HARNESS, 0) - collector - compilers,
                sum(ThreadRole.HELPER, 1),
                collector,
                compilers);
    }

    private long sum(ThreadRole role, int column) {
        return latest.entrySet().stream()
                .filter(thread -> requireNonNull(known.get(thread.getKey())).role == role)
                .mapToLong(thread -> thread.getValue()[column])
                .sum();
    }

    boolean compilerHasWork() {
        return known.entrySet().stream()
                .anyMatch(thread -> thread.getValue().role == ThreadRole.COMPILER && threads.hasWork(thread.getKey()));
    }

    /** JMH names them after the benchmark, of which Linux keeps at least seven letters. */
    IntStream workers(String benchmark) {
        return known.entrySet().stream()
                .filter(thread -> thread.getValue().role == ThreadRole.HELPER
                        && thread.getValue().name.regionMatches(0, benchmark, 0, Math.min(7, benchmark.length())))
                .mapToInt(thread -> Integer.parseInt(thread.getKey()));
    }
}
