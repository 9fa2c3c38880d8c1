package pagedyno.harness.result;

import static java.util.Objects.requireNonNull;

/** An implementation that could not run, and why. */
public record Unavailable(String impl, String reason) {
    public Unavailable {
        requireNonNull(impl, "impl");
        requireNonNull(reason, "reason");
    }
}
