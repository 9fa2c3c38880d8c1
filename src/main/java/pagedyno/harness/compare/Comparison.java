package pagedyno.harness.compare;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.result.Json;
import pagedyno.harness.result.Run;

/**
 * The top-level fields of a {@code compare} run.
 *
 * @param paired whether the sides took turns, in the same rounds
 * @param withinPercent the limit of {@code --fail-unless-within}
 * @param largerPercent the limit of {@code --fail-if-larger}
 * @param allocatesMoreBytes the limit of {@code --fail-if-allocates-more}
 * @param cleared whether every gate passed; absent where there was none
 */
@JsonInclude(Include.NON_NULL)
public record Comparison(
        String a,
        String b,
        boolean paired,
        double thresholdPercent,
        @Nullable Double withinPercent,
        @Nullable Boolean failIfSlower,
        @Nullable Double largerPercent,
        @Nullable Double allocatesMoreBytes,
        @Nullable Boolean cleared,
        @Nullable List<String> forkArgumentsA,
        @Nullable Jars jars) {

    /**
     * What only a comparison of JMH jars has.
     *
     * @param classpathA the digest of each entry
     * @param timing what its heading says of the times and flags that we chose
     */
    public record Jars(Map<String, String> classpathA, Map<String, String> classpathB, List<String> timing) {}

    /** What the sides measured, before it is judged, and further files for the run's folder. */
    public record Measured(
            Run run,
            boolean paired,
            @Nullable List<String> forkArgumentsA,
            @Nullable Jars jars,
            Map<String, String> files) {
        Measured(Run run, boolean paired, @Nullable List<String> forkArgumentsA) {
            this(run, paired, forkArgumentsA, null, Map.of());
        }

        public Run judged(String a, String b, Gates gates) {
            return run.withDetails(Json.fields(new Comparison(
                    a,
                    b,
                    paired,
                    gates.thresholdPercent(),
                    gates.within() == null ? null : gates.within().percent(),
                    gates.ifSlower() ? true : null,
                    gates.largerPercent(),
                    gates.allocatesMoreBytes(),
                    gates.isEmpty() ? null : gates.pass(run),
                    forkArgumentsA,
                    jars)));
        }
    }

    static Comparison of(Run run) {
        return run.details(Comparison.class);
    }

    Gates gates() {
        return new Gates(
                withinPercent == null ? null : new Gate(withinPercent),
                failIfSlower != null && failIfSlower,
                thresholdPercent,
                largerPercent,
                allocatesMoreBytes);
    }
}
