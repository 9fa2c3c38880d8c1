package pagedyno.result;

/** What a codec made of some pages. */
public record Sizes(long pages, long inputBytes, long outputBytes) {
    public Sizes plus(Sizes other) {
        return new Sizes(pages + other.pages, inputBytes + other.inputBytes, outputBytes + other.outputBytes);
    }

    public double ratio() {
        return (double) outputBytes / inputBytes;
    }
}
