package pagedyno.harness.turns;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.result.Part;

/**
 * What one round measured of one row. Times and bytes are for one operation.
 *
 * @param path the code path that ran, where there is a choice
 * @param drift see {@link Drift}
 * @param compiling whether it never stopped giving the JIT work
 * @param partShares what an operation costs by kind of data and by file, over the mean of all, where that was asked for
 * @param otherThreadsShare the part of its CPU time that helpers and the collector had
 * @param sleepShare the part of it in which the row slept or blocked, which is charged as if it had worked
 * @param uncounted why its CPU time may lack some of its work, or hold some of another row's
 * @param jvmArguments the flags that its fork really had
 */
public record Timing(
        @Nullable String path,
        double operationsPerStep,
        double cpuNanos,
        double wallNanos,
        double inputBytes,
        double allocatedBytes,
        double processCpuPercent,
        double drift,
        boolean compiling,
        Map<Part, Double> partShares,
        double otherThreadsShare,
        double sleepShare,
        @Nullable String uncounted,
        List<String> jvmArguments)
        implements Serializable {}
