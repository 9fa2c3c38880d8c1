package pagedyno.harness.turns;

import java.io.Serializable;
import java.util.Map;
import pagedyno.result.Binding;

/**
 * What one fork measured of one row. Times and bytes are for one operation.
 *
 * @param drift how much slower the row was in the second half of its turns than the fork's other rows were, as a logarithm
 * @param compiling whether it still kept the JIT busy when patience ran out
 * @param kindCpuNanos by kind of data, where that was asked for
 * @param outputDigest of the bytes that the sample is stored as; 0 where the build cannot tell
 */
public record Timing(
        Binding binding,
        int steps,
        double operationsPerStep,
        double cpuNanos,
        double wallNanos,
        double inputBytes,
        double allocatedBytes,
        double processCpuPercent,
        double drift,
        boolean compiling,
        Map<String, Double> kindCpuNanos,
        long outputBytes,
        long outputDigest)
        implements Serializable {}
