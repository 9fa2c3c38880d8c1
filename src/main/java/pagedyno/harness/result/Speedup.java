package pagedyno.harness.result;

import static java.util.Objects.requireNonNull;

/** The CPU time of {@code over} divided by this row's, with its 95% interval. */
public record Speedup(String over, double value, double low, double high) {
    public Speedup {
        requireNonNull(over, "over");
    }

    public static Speedup of(String over, Estimate ratio) {
        return new Speedup(over, ratio.value(), ratio.low(), ratio.high());
    }

    public Estimate ratio() {
        return new Estimate(value, low, high);
    }
}
