package pagedyno.harness.host;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.management.ManagementFactory;
import java.util.stream.LongStream;

/** CPU time and allocation, of one thread and of the whole JVM. */
public final class Clocks {
    public static final com.sun.management.ThreadMXBean THREADS =
            (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();

    private static final int CLOCK_PROCESS_CPUTIME_ID =
            System.getProperty("os.name").equals("Linux") ? 2 : 12;

    private static final MethodHandle CLOCK_GETTIME = Linker.nativeLinker()
            .downcallHandle(
                    Linker.nativeLinker().defaultLookup().findOrThrow("clock_gettime"),
                    FunctionDescriptor.ofVoid(JAVA_INT, ADDRESS),
                    Linker.Option.critical(true));

    private Clocks() {}

    public static long threadCpu() {
        return THREADS.getCurrentThreadCpuTime();
    }

    public static long threadAllocation() {
        return THREADS.getCurrentThreadAllocatedBytes();
    }

    /** The JDK's own reading moves in steps of 10 ms, which is five turns. */
    public static long processCpu() {
        long[] secondsAndNanos = new long[2];
        try {
            CLOCK_GETTIME.invokeExact(CLOCK_PROCESS_CPUTIME_ID, MemorySegment.ofArray(secondsAndNanos));
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
        return secondsAndNanos[0] * 1_000_000_000 + secondsAndNanos[1];
    }

    /** What the JVM's own threads have used: its compilers, above all. */
    public static long compilerCpu() {
        return processCpu()
                - LongStream.of(THREADS.getThreadCpuTime(THREADS.getAllThreadIds()))
                        .filter(nanos -> nanos > 0)
                        .sum();
    }
}
