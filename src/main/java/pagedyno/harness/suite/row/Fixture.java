package pagedyno.harness.suite.row;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.result.Part;

/**
 * The data of one row, and the checks on what the row makes of it. A step is one call of the benchmark method, and a
 * pass takes every step once, in order. Nothing here is timed.
 */
public interface Fixture extends AutoCloseable {
    /** What {@link #check} gets from a method that returns no number. */
    long NO_RESULT = Long.MIN_VALUE;

    /** Comes first. It may be given the {@link #outputs} of the same code on the same sample. */
    default void prepare(List<Optional<byte[]>> knownOutputs) {}

    /** What the encoder wrote for each step, unless it refused. Another row's decoder is then spared that work. */
    default List<Optional<byte[]>> outputs() {
        return List.of();
    }

    int steps();

    /** Whether a step can be timed: a page that the encoder refused gives the decoder nothing. */
    default boolean has(int step) {
        return true;
    }

    /** The pages, tuples, drops or updates in a step. */
    default long operations(int step) {
        return 1;
    }

    /** The bytes that a step stands for, or 0 where that means nothing. */
    default long inputBytes(int step) {
        return 0;
    }

    /** Where a step's data came from, for messages. */
    default String origin(int step) {
        return "its sample";
    }

    /** What a step's data belongs to, by which times can be broken down. */
    default List<Part> parts(int step) {
        return List.of();
    }

    /** Reads a step's input, which the turns of other rows have pushed out of the caches. */
    default long touch(int step) {
        return 0;
    }

    /** Restores what a pass uses up. */
    default void refill() {}

    /** Makes the output wrong, so that a call that does nothing cannot pass its check. */
    default void spoil(int step) {}

    /** Throws unless the call that returned this was right. */
    void check(int step, long result);

    /** The input of a step, which is stored if the step fails. */
    default byte @Nullable [] evidence(int step) {
        return null;
    }

    /** Throws unless a whole pass left the right state. */
    default void checkPass() {}

    @Override
    default void close() {}

    /** Reads a byte of each cache line. */
    static long touch(byte[] bytes) {
        long sum = 0;
        for (int at = 0; at < bytes.length; at += 64) {
            sum += bytes[at];
        }
        return sum;
    }
}
