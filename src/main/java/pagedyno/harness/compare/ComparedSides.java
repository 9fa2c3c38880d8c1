package pagedyno.harness.compare;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The top-level fields of a {@code compare} run, beside those of its {@link Gates}.
 *
 * @param paired whether the sides took turns, in the same rounds
 * @param cleared whether every gate passed; absent where there was none
 */
@JsonInclude(Include.NON_NULL)
public record ComparedSides(
        String a,
        String b,
        boolean paired,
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
}
