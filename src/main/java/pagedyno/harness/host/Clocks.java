package pagedyno.harness.host;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;

/** CPU time and allocation, of one thread and of the whole JVM. */
public final class Clocks {
    private static final com.sun.management.ThreadMXBean THREADS =
            (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final int CLOCK_PROCESS_CPUTIME_ID =
            System.getProperty("os.name").equals("Linux") ? 2 : 12;
    private static final int PROCESS_SCHEDULER_CLOCK = 2;
    private static final int PER_THREAD_SCHEDULER_CLOCK = 6;
    private static final MethodHandle CLOCK_GETTIME = libc("clock_gettime", JAVA_INT, ADDRESS);
    private static final MethodHandle GETRUSAGE = libc("getrusage", JAVA_INT, ADDRESS);
    private static final int RUSAGE_THREAD = 1;

    /** {@code struct rusage} is 18 words, of which this is {@code ru_nvcsw}. */
    private static final int VOLUNTARY_SWITCHES = 16;

    private Clocks() {}

    /** A function that returns an {@code int}, and may be given an array. */
    static MethodHandle libc(String name, MemoryLayout... arguments) {
        Linker linker = Linker.nativeLinker();
        FunctionDescriptor type = FunctionDescriptor.of(JAVA_INT, arguments);
        return linker.downcallHandle(linker.defaultLookup().findOrThrow(name), type, Linker.Option.critical(true));
    }

    /** Returns whether the function has filled the words. */
    private static boolean fill(MethodHandle function, int which, long[] words) {
        try {
            return (int) function.invokeExact(which, MemorySegment.ofArray(words)) == 0;
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }

    /** How often this thread has given up its core by itself. Only Linux tells. */
    public static long threadSleeps() {
        long[] usage = new long[VOLUNTARY_SWITCHES + 2];
        return fill(GETRUSAGE, RUSAGE_THREAD, usage) ? usage[VOLUNTARY_SWITCHES] : -1;
    }

    public static long threadCpu() {
        return THREADS.getCurrentThreadCpuTime();
    }

    public static long threadAllocation() {
        return THREADS.getCurrentThreadAllocatedBytes();
    }

    /** The JDK's own reading moves in steps of 10 ms, which is five turns. */
    public static long processCpu() {
        return read(CLOCK_PROCESS_CPUTIME_ID);
    }

    /** Of another process of ours; -1 once it has ended. */
    static long processCpu(long pid) {
        return read(~(int) pid << 3 | PROCESS_SCHEDULER_CLOCK);
    }

    /** Of any thread of this process, by its id in Linux; -1 once it has ended. */
    static long cpuOf(int thread) {
        return read(~thread << 3 | PER_THREAD_SCHEDULER_CLOCK);
    }

    private static long read(int clock) {
        long[] secondsAndNanos = new long[2];
        return fill(CLOCK_GETTIME, clock, secondsAndNanos)
                ? secondsAndNanos[0] * 1_000_000_000 + secondsAndNanos[1]
                : -1;
    }

    public static long collections() {
        return ManagementFactory.getGarbageCollectorMXBeans().stream()
                .mapToLong(GarbageCollectorMXBean::getCollectionCount)
                .sum();
    }
}
