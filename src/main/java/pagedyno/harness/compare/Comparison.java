package pagedyno.harness.compare;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import java.util.List;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.result.Json;
import pagedyno.harness.result.Run;

/**
 * The top-level fields of a {@code compare} run.
 *
 * @param paired whether the sides took turns, in the same rounds
 * @param withinPercent the limit of {@code --fail-unless-within}
 * @param largerPercent the limit of {@code --fail-if-larger}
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
        @Nullable Boolean cleared,
        @Nullable List<String> forkArgumentsA) {

    /** What the sides measured, before it is judged. */
    public record Measured(
            Run run, boolean paired, @Nullable List<String> forkArgumentsA) {
        public Run judged(String a, String b, double thresholdPercent, Gates gates) {
            return run.withDetails(Json.fields(new Comparison(
                    a,
                    b,
                    paired,
                    thresholdPercent,
                    gates.within() == null ? null : gates.within().percent(),
                    gates.ifSlower() ? true : null,
                    gates.largerPercent(),
                    gates.isEmpty() ? null : gates.pass(run),
                    forkArgumentsA)));
        }
    }

    static Comparison of(Run run) {
        return run.details(Comparison.class);
    }

    Gates gates() {
        return new Gates(
                withinPercent == null ? null : new Gate(withinPercent),
                failIfSlower != null && failIfSlower,
                largerPercent);
    }
}
