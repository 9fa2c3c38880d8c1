package pagedyno.bench;

import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import pagedyno.corpus.SampleFile;
import pagedyno.result.Case;

/** The operation that a JMH fork times. */
@State(Scope.Thread)
public class Subject {
    /** How the profiler, on the harness thread, finds the worker's state. */
    static final AtomicReference<@Nullable Subject> CURRENT = new AtomicReference<>();

    private static final long WINDOW_NANOS = 70_000_000;

    /** One step of the process's CPU clock, and a little. */
    private static final long QUIET_NANOS = 12_000_000;

    /** An operation with threads of its own is never quiet. */
    private static final long PATIENCE_NANOS = 2_500_000_000L;

    /** The words of a case. */
    @Param("")
    public String row;

    /** The sample's file, in the temporary folder. */
    @Param("")
    public String sample;

    Operation operation;
    long workerId;
    boolean metered;
    long meteredCpuNanos;
    long meteredAllocatedBytes;

    @Setup
    public void open() {
        Case key = Case.ofWords(List.of(row.split(" ", -1)));
        Suite suite = Suites.named(key.suite());
        operation = suite.operation(key, SampleFile.read(Jvms.scratch().resolve(sample)));
        metered = suite.refills(key);
        settle();
        workerId = Thread.currentThread().threadId();
        CURRENT.set(this);
    }

    /** A fixed warm-up would be too long for a copy, and too short for a codec with a hundred hot methods. */
    private void settle() {
        long giveUp = System.nanoTime() + PATIENCE_NANOS;
        for (int quiet = 0; quiet < 2 && System.nanoTime() < giveUp; ) {
            long others = CpuProfiler.otherThreadsCpu();
            for (long end = System.nanoTime() + WINDOW_NANOS; System.nanoTime() < end; ) {
                operation.refill();
                var _ = operation.run(0, operation.steps());
            }
            quiet = CpuProfiler.otherThreadsCpu() - others < QUIET_NANOS ? quiet + 1 : 0;
        }
    }
}
