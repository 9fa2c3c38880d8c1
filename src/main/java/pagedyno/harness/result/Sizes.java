package pagedyno.harness.result;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** What a codec made of some pages and, where they were timed apart, its CPU time for one and its speed over its peer. */
@JsonInclude(Include.NON_NULL)
public record Sizes(
        long pages,
        long inputBytes,
        long outputBytes,
        @Nullable Estimate cpuNanosPerOp,
        @Nullable Speedup speedup) implements Serializable {
    public static Sizes of(long pages, long inputBytes, long outputBytes) {
        return new Sizes(pages, inputBytes, outputBytes, null, null);
    }

    public Sizes plus(Sizes other) {
        return of(pages + other.pages, inputBytes + other.inputBytes, outputBytes + other.outputBytes);
    }

    public Sizes timed(Estimate cpuNanos, @Nullable Speedup overPeer) {
        return new Sizes(pages, inputBytes, outputBytes, cpuNanos, overPeer);
    }

    public double ratio() {
        return (double) outputBytes / inputBytes;
    }
}
