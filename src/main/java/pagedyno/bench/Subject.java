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
        workerId = Thread.currentThread().threadId();
        CURRENT.set(this);
    }
}
