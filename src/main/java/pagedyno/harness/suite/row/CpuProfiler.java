package pagedyno.harness.suite.row;

import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.ScalarResult;
import pagedyno.harness.host.Clocks;
import pagedyno.harness.host.ThreadTimes;
import pagedyno.harness.result.JmhJson;

/** {@code -prof cpu}: the CPU time for each operation, on JMH's workers, their helpers and the collector, and the whole JVM's share of a core. */
public final class CpuProfiler implements InternalProfiler {
    /** What the workers spent on setting up, refilling and checking, which JMH's window around an iteration includes. */
    private static final AtomicLong LEFT_OUT = new AtomicLong();

    private final ThreadTimes threads = new ThreadTimes();
    private long workerCpu;
    private long processCpu;
    private long wall;

    static void leaveOut(Runnable work) {
        long start = Clocks.threadCpu();
        work.run();
        LEFT_OUT.addAndGet(Clocks.threadCpu() - start);
    }

    @Override
    public String getDescription() {
        return "CPU time per operation";
    }

    @Override
    public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
        workerCpu = workerCpu();
        processCpu = Clocks.processCpu();
        wall = System.nanoTime();
    }

    @Override
    public Collection<ScalarResult> afterIteration(
            BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
        double share = 100.0 * (double) (Clocks.processCpu() - processCpu) / (double) (System.nanoTime() - wall);
        double each = (double) (workerCpu() - workerCpu)
                / (double) result.getMetadata().getAllOps();
        return List.of(
                new ScalarResult(JmhJson.CPU_TIME, each, "ns/op", AggregationPolicy.AVG),
                new ScalarResult(JmhJson.PROCESS_CPU, share, "%", AggregationPolicy.AVG));
    }

    private long workerCpu() {
        ThreadTimes.Reading now = threads.read();
        return now.helpers() + now.collector() - LEFT_OUT.get();
    }
}
