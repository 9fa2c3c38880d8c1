package pagedyno.harness.jars;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import pagedyno.harness.host.Clocks;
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
    private final File threads;
    private final Map<String, Known> known = new HashMap<>();
    private final Map<String, long[]> latest = new HashMap<>();

    ForkTimes(long pid) {
        this.pid = pid;
        threads = new File("/proc/" + pid + "/task");
        if (!new File("/proc/self/schedstat").exists()) {
            throw new Failure("a JMH jar needs Linux, where its threads' CPU time is read from /proc/PID/schedstat");
        }
        ids().forEach(id -> meet(id, true));
    }

    private List<String> ids() {
        return List.of(requireNonNullElse(threads.list(), new String[0]));
    }

    private void meet(String id, boolean atFirst) {
        String name = read(id, "comm").strip();
        known.put(id, new Known(name, ThreadRole.of(name, atFirst)));
    }

    /** Threads that have ended count through the clock of the process. */
    Reading read() {
        for (String id : ids()) {
            if (!known.containsKey(id)) {
                meet(id, false);
            }
            String[] times = read(id, "schedstat").split(" ", -1);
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
                .anyMatch(thread -> thread.getValue().role == ThreadRole.COMPILER
                        && read(thread.getKey(), "stat").contains(") R "));
    }

    /** JMH names them after the benchmark, of which Linux keeps at least seven letters. */
    IntStream workers(String benchmark) {
        return known.entrySet().stream()
                .filter(thread -> thread.getValue().role == ThreadRole.HELPER
                        && thread.getValue().name.regionMatches(0, benchmark, 0, Math.min(7, benchmark.length())))
                .mapToInt(thread -> Integer.parseInt(thread.getKey()));
    }

    private String read(String id, String file) {
        try (InputStream in = new FileInputStream(new File(threads, id + "/" + file))) {
            return new String(in.readNBytes(80), ISO_8859_1);
        } catch (IOException ended) {
            return "";
        }
    }
}
