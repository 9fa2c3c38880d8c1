package pagedyno.harness.suite.row;

import static java.util.Objects.requireNonNull;

import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** A benchmark method that takes this has its state restored after each pass, off the clock. */
@State(Scope.Thread)
public class Refill {
    /** JMH would hand a helper another instance of the benchmark class than the one that it calls. */
    static final ThreadLocal<RowBenchmark<?>> ROW = new ThreadLocal<>();

    @Setup(org.openjdk.jmh.annotations.Level.Invocation)
    public void refillIfUsedUp() {
        RowBenchmark<?> row = requireNonNull(ROW.get());
        if (row.isUsedUp()) {
            CpuProfiler.leaveOut(row::refillPass);
        }
    }
}
