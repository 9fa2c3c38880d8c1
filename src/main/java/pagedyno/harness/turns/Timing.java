package pagedyno.harness.turns;

import java.io.Serializable;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one fork measured of one row. Times and bytes are for one operation.
 *
 * @param path the code path that ran, where there is a choice
 * @param drift how much slower the row was in the second half of its turns than the fork's other rows were, as a logarithm
 * @param compiling whether it never stopped giving the JIT work
 * @param kindCpuNanos by kind of data, where that was asked for
 * @param outputDigest of the bytes that the sample is stored as; 0 where the row stores nothing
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
        Map<String, Double> kindCpuNanos,
        long outputBytes,
        long outputDigest)
        implements Serializable {}
