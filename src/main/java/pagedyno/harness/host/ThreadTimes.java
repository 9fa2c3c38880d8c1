package pagedyno.harness.host;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Splits this JVM's CPU time by who caused it. Whatever is not known to be the JVM's or the harness's counts as a helper
 * of the measured code, so native threads and threads that have ended are charged too. Make it before that code runs.
 */
public final class ThreadTimes {
    /** The name of a thread that the harness starts later, and that no row is charged for. Linux keeps 15 letters. */
    public static final String UNCHARGED = "harness-rival";

    private static final LinuxThreads THREADS = new LinuxThreads("self");

    /** Nanoseconds since some fixed time. None includes the thread that reads them. */
    public record Reading(long helpers, long collector, long compilers) {}

    private static final class Known {
        final int id;
        final ThreadRole role;
        long nanos;

        Known(int id, ThreadRole role) {
            this.id = id;
            this.role = role;
        }
    }

    private final Map<String, Known> threads = new HashMap<>();
    private final Map<ThreadRole, Long> totals = new EnumMap<>(ThreadRole.class);
    private final String reader = String.valueOf(ownId());

    public ThreadTimes() {
        for (String id : THREADS.ids()) {
            threads.put(id, new Known(Integer.parseInt(id), ThreadRole.of(THREADS.name(id), true)));
        }
    }

    private static @Nullable Path ownId() {
        try {
            return Files.readSymbolicLink(Path.of("/proc/thread-self")).getFileName();
        } catch (IOException notLinux) {
            return null;
        }
    }

    /** Only the thread that made this may read it. */
    public Reading read() {
        List<String> alive = THREADS.ids();
        threads.keySet().retainAll(alive);
        for (String id : alive) {
            Known thread = threads.get(id);
            if (thread == null) {
                thread = meet(id);
            }
            // Reading a running thread's clock also brings the clock of the process up to date.
            long nanos = id.equals(reader) ? -1 : Clocks.cpuOf(thread.id);
            if (nanos >= 0) {
                totals.merge(thread.role, nanos - thread.nanos, Long::sum);
                thread.nanos = nanos;
            }
        }
        long collector = totals.getOrDefault(ThreadRole.COLLECTOR, 0L);
        long compilers = totals.getOrDefault(ThreadRole.COMPILER, 0L);
        long others = Clocks.processCpu() - Clocks.threadCpu();
        return new Reading(
                others - totals.getOrDefault(ThreadRole.HARNESS, 0L) - collector - compilers, collector, compilers);
    }

    /** How long the reader has been ready without a core. */
    public long ownReadyNanos() {
        return Long.parseLong(THREADS.read(reader, "schedstat").split(" ", -1)[1]);
    }

    /** A new thread bears its maker's name until it sets its own, so one that looks like the reader is asked again. */
    private Known meet(String id) {
        String name = THREADS.name(id);
        Known thread = new Known(Integer.parseInt(id), ThreadRole.of(name, false));
        if (!name.equals(THREADS.name(reader))) {
            threads.put(id, thread);
        }
        return thread;
    }

    /** Whether a compiler has work right now, also where it gets no CPU for it. */
    public boolean compilerHasWork() {
        return hasWork(ThreadRole.COMPILER);
    }

    public boolean helperHasWork() {
        return hasWork(ThreadRole.HELPER);
    }

    private boolean hasWork(ThreadRole role) {
        for (String id : THREADS.ids()) {
            Known thread = threads.get(id);
            if ((thread == null ? meet(id) : thread).role == role && !id.equals(reader) && THREADS.hasWork(id)) {
                return true;
            }
        }
        return false;
    }
}
