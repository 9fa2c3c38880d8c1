package pagedyno.harness.host;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Splits a JVM's CPU time by who caused it. Whatever is not known to be the JVM's or the harness's counts as a helper of
 * the measured code, so native threads and threads that have ended are charged too. Make it before that code runs.
 */
public final class ThreadTimes {
    /** The name of a thread that the harness starts later, and that no row is charged for. Linux keeps 15 letters. */
    public static final String UNCHARGED = "harness-rival";

    private static final Pattern COMPILES = Pattern.compile("C[12] CompilerThre|JVMCI.*");
    private static final Pattern COLLECTS =
            Pattern.compile("(GC Thread|G1 |Z[A-Z]|Shenandoah|Runtime Worker).*|VM Thread|Reference Handl");
    /** Of the threads that are there at first, these may still work for a row. */
    private static final Pattern SERVES_ROWS = Pattern.compile("Finalizer|Common-Cleaner|ForkJoinPool.*");

    /** Whose work a thread does. */
    public enum Role {
        HARNESS,
        COMPILER,
        COLLECTOR,
        HELPER
    }

    /** Nanoseconds since some fixed time. None includes the thread that reads them. */
    public record Reading(long helpers, long collector, long compilers) {}

    /** A thread's nanoseconds on a core, and in the queue for one. */
    public record Scheduled(long ran, long queued) {}

    private static final class Known {
        final Role role;
        Scheduled total = new Scheduled(0, 0);
        Scheduled lately = total;

        Known(Role role) {
            this.role = role;
        }
    }

    private final long pid;
    private final boolean isOwn;
    private final LinuxThreads threads;
    private final String reader = LinuxThreads.ownId();
    private final Map<String, Known> known = new HashMap<>();
    private final Map<Role, Long> totals = new EnumMap<>(Role.class);

    /** Of this JVM. Only the thread that made it may read it. */
    public ThreadTimes() {
        this(ProcessHandle.current().pid());
    }

    public ThreadTimes(long pid) {
        this.pid = pid;
        isOwn = pid == ProcessHandle.current().pid();
        threads = new LinuxThreads(isOwn ? "self" : String.valueOf(pid));
        threads.ids().forEach(id -> known.put(id, new Known(role(threads.name(id), true))));
    }

    /** Goes by its name in Linux, and by whether it was there before the measured code first ran. */
    private static Role role(String name, boolean atFirst) {
        if (COMPILES.matcher(name).matches()) {
            return Role.COMPILER;
        }
        if (COLLECTS.matcher(name).matches()) {
            return Role.COLLECTOR;
        }
        return name.equals(UNCHARGED) || (atFirst && !SERVES_ROWS.matcher(name).matches()) ? Role.HARNESS : Role.HELPER;
    }

    /** A new thread bears its maker's name until it sets its own, so one that looks like the reader is asked again. */
    private Known meet(String id) {
        Known thread = known.get(id);
        if (thread == null) {
            String name = threads.name(id);
            thread = new Known(role(name, false));
            if (!name.equals(threads.name(reader))) {
                known.put(id, thread);
            }
        }
        return thread;
    }

    public Reading read() {
        List<String> alive = threads.ids();
        known.keySet().retainAll(alive);
        for (String id : alive) {
            Known thread = meet(id);
            // Our own threads have a quicker clock, and reading it also brings the clock of the process up to date.
            Scheduled now = isOwn ? new Scheduled(Clocks.cpuOf(Integer.parseInt(id)), 0) : threads.scheduled(id);
            if (now.ran >= 0 && !id.equals(reader)) {
                thread.lately = new Scheduled(now.ran - thread.total.ran, now.queued - thread.total.queued);
                thread.total = now;
                totals.merge(thread.role, thread.lately.ran, Long::sum);
            }
        }
        long collector = totals.getOrDefault(Role.COLLECTOR, 0L);
        long compilers = totals.getOrDefault(Role.COMPILER, 0L);
        long all = isOwn ? Clocks.processCpu() - Clocks.threadCpu() : Clocks.processCpu(pid);
        return new Reading(all - totals.getOrDefault(Role.HARNESS, 0L) - collector - compilers, collector, compilers);
    }

    /** What each helper of another JVM did between the last two readings. */
    public List<Scheduled> helpersLately() {
        return known.values().stream()
                .filter(thread -> thread.role == Role.HELPER)
                .map(thread -> thread.lately)
                .toList();
    }

    /** How long the reader has been ready without a core. */
    public long ownReadyNanos() {
        return threads.scheduled(reader).queued;
    }

    /** Whether such a thread has work right now, also where it gets no CPU for it. */
    public boolean hasWork(Role role) {
        for (String id : threads.ids()) {
            if (meet(id).role == role && !id.equals(reader) && threads.hasWork(id)) {
                return true;
            }
        }
        return false;
    }
}
