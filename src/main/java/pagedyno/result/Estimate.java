package pagedyno.result;

/** A measured value with its 95% interval. */
public record Estimate(double value, double low, double high) {
    public Estimate times(double factor) {
        return new Estimate(value * factor, low * factor, high * factor);
    }

    public Estimate inverse() {
        return new Estimate(1 / value, 1 / high, 1 / low);
    }
}
