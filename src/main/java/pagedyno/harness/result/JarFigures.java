package pagedyno.harness.result;

import java.util.List;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * What only a compared row of a JMH jar has.
 *
 * @param counters its {@code @AuxCounters} in the first round, by name
 * @param forkArgumentsA the flags that A's JVM really had
 */
public record JarFigures(
        List<OfRound> rounds,
        SortedMap<String, Counter> counters,
        List<String> forkArgumentsA,
        List<String> forkArgumentsB) {

    /** A round is whole unless it ended early. */
    public record OfRound(boolean whole, OfSide a, OfSide b) {}

    /** What was not measured is null. */
    public record OfSide(
            @Nullable Double nanosPerOp,
            @Nullable Double cpuNanosPerOp,
            @Nullable Double allocatedBytesPerOp) {}

    /** A side that lacks it has null. */
    public record Counter(@Nullable Double a, @Nullable Double b, String unit) {}
}
