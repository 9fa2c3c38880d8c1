package pagedyno.bench;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** How long does one pass over a case's sample take? */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class PassBenchmark {
    @Benchmark
    public long pass(Subject subject) {
        return subject.operation.run(0, subject.operation.steps());
    }

    /** The profiler's window would include the refill, so this one reads the clocks round the work itself. */
    @Benchmark
    public long refilledPass(Subject subject, Refill refill) {
        long allocated = CpuProfiler.THREADS.getCurrentThreadAllocatedBytes();
        long cpu = CpuProfiler.THREADS.getCurrentThreadCpuTime();
        long result = subject.operation.run(0, subject.operation.steps());
        subject.meteredCpuNanos += CpuProfiler.THREADS.getCurrentThreadCpuTime() - cpu;
        subject.meteredAllocatedBytes += CpuProfiler.THREADS.getCurrentThreadAllocatedBytes() - allocated;
        return result;
    }

    /** Restores the state before each pass, outside JMH's clock. */
    @State(Scope.Thread)
    public static class Refill {
        @Setup(org.openjdk.jmh.annotations.Level.Invocation)
        public void refill(Subject subject) {
            subject.operation.refill();
        }
    }
}
