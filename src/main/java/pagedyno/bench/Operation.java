package pagedyno.bench;

/** Work that is ready to be timed. A pass runs every step once, in order. */
public interface Operation extends AutoCloseable {
    int steps();

    /** Runs some steps of a pass, and returns a value that depends on their work. */
    long run(int from, int to);

    /** The pages, tuples, drops or updates in a pass. */
    default long operations() {
        return steps();
    }

    /** The bytes that a pass reads, or 0 where that means nothing. */
    default long inputBytes() {
        return 0;
    }

    /** The bytes that the sample is stored in, or 0 where that means nothing. */
    default long outputBytes() {
        return 0;
    }

    /** Restores what a pass uses up. It is not timed. */
    default void refill() {}

    @Override
    default void close() {}
}
