package pagedyno.harness.jars;

import java.util.List;
import pagedyno.harness.jars.JarBenchmark.Slot;

/** One JVM that runs one benchmark, an iteration of JMH's at a time. Its tests have one without a clock. */
public interface JarFork extends AutoCloseable {
    /** Starts a fork with some flags of ours. With {@code turnNanos} above 0, its first iteration is that short. */
    interface Starter {
        JarFork start(JarBenchmark benchmark, List<String> flags, long turnNanos);
    }

    /** Comes first. Returns, once it is ready for its first turn, the flags that its JVM really has. */
    List<String> jvmArguments();

    /** Starts a turn and returns at once. After the last, JMH tears the trial down. */
    void begin(Slot slot, long nanos, boolean isLast);

    /** Waits for the end of that turn. */
    Turn finish();

    /** Ends it in order, so that its tear-down and its shutdown hooks run. */
    @Override
    void close();
}
