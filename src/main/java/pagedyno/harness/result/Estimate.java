package pagedyno.harness.result;

/** A measured value with its 95% interval. */
public record Estimate(double value, double low, double high) {
    public Estimate times(double factor) {
        return new Estimate(value * factor, low * factor, high * factor);
    }
}
