package pagedyno.harness.guest;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Mode;

/**
 * One mode of one benchmark, as its annotations declare it.
 *
 * @param name with its package and class
 * @param params the default values of its {@code @Param} fields
 * @param methods those of a group; empty for a single method
 * @param timeoutNanos is 0 without a {@code @Timeout}
 * @param seesIterations whether it has a fixture or counters for each iteration, or asks JMH about them
 */
@SuppressWarnings("serial") // The collections are the JDK's, which are serializable.
public record Declared(
        String name,
        Mode mode,
        TimeUnit unit,
        Map<String, List<String>> params,
        Phase warmup,
        Phase measurement,
        int threads,
        List<String> methods,
        int operationsPerInvocation,
        @Nullable String jvm,
        List<String> jvmArguments,
        long timeoutNanos,
        boolean seesIterations)
        implements Serializable {

    /** The warm-up or the measurement: so many iterations of this length. */
    public record Phase(int count, long nanos, int batchSize) implements Serializable {
        public static final int UNDECLARED = -1;

        public double seconds() {
            return count * (double) nanos / 1e9;
        }
    }

    public Declared with(Phase otherWarmup, Phase otherMeasurement) {
        return new Declared(
                name,
                mode,
                unit,
                params,
                otherWarmup,
                otherMeasurement,
                threads,
                methods,
                operationsPerInvocation,
                jvm,
                jvmArguments,
                timeoutNanos,
                seesIterations);
    }
}
