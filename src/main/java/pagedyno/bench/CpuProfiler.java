package pagedyno.bench;

import com.sun.management.OperatingSystemMXBean;
import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.ScalarResult;

/** Adds to each JMH iteration the worker's CPU time and allocation per operation, and the whole JVM's CPU share. */
public final class CpuProfiler implements InternalProfiler {
    public static final ThreadMXBean THREADS = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);

    static final String WALL = "wallPerOperation";
    static final String CPU = "cpuPerOperation";
    static final String ALLOCATED = "allocatedPerOperation";
    static final String INPUT = "inputPerOperation";
    static final String SHARE = "processCpuShare";

    private static final OperatingSystemMXBean SYSTEM =
            ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);

    private @Nullable Reading before;

    @Override
    public String getDescription() {
        return "CPU time and allocation per operation";
    }

    @Override
    public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
        Subject subject = Subject.CURRENT.get();
        before = subject == null ? null : Reading.of(subject);
    }

    @Override
    public Collection<ScalarResult> afterIteration(
            BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
        Subject subject = Subject.CURRENT.get();
        if (before == null || subject == null) {
            return List.of(); // The first warm-up, which holds the set-up.
        }
        Reading after = Reading.of(subject);
        double perPass = (double) subject.operation.operations();
        double operations = perPass * (double) result.getMetadata().getAllOps();
        return List.of(
                average(WALL, result.getPrimaryResult().getScore() / perPass, "ns"),
                average(CPU, (double) (after.cpu - before.cpu) / operations, "ns"),
                average(ALLOCATED, (double) (after.allocated - before.allocated) / operations, "B"),
                average(INPUT, (double) subject.operation.inputBytes() / perPass, "B"),
                average(
                        SHARE,
                        100.0 * (double) (after.processCpu - before.processCpu) / (double) (after.wall - before.wall),
                        "%"));
    }

    /** What all threads but the caller have used: mostly the JIT's compilers. */
    public static long otherThreadsCpu() {
        return SYSTEM.getProcessCpuTime() - THREADS.getCurrentThreadCpuTime();
    }

    private static ScalarResult average(String label, double value, String unit) {
        return new ScalarResult(label, value, unit, AggregationPolicy.AVG);
    }

    private record Reading(long cpu, long allocated, long processCpu, long wall) {
        static Reading of(Subject subject) {
            return new Reading(
                    subject.metered ? subject.meteredCpuNanos : THREADS.getThreadCpuTime(subject.workerId),
                    subject.metered ? subject.meteredAllocatedBytes : THREADS.getThreadAllocatedBytes(subject.workerId),
                    SYSTEM.getProcessCpuTime(),
                    System.nanoTime());
        }
    }
}
