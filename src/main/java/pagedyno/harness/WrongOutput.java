package pagedyno.harness;

import java.util.function.IntSupplier;
import pagedyno.corpus.Block;
import pagedyno.host.Evidence;
import pagedyno.host.Whereabouts;
import pagedyno.result.Failure;

/** The one line about measured code that failed. */
public final class WrongOutput {
    private WrongOutput() {}

    /** Where the code threw, its stack is kept too. */
    public static Failure of(String row, String origin, Throwable problem) {
        if (!(problem instanceof Failure)) {
            Evidence.keepStack(problem.getStackTrace());
        }
        Whereabouts.rest();
        return new Failure(row + ", on " + origin + ": failed the round trip: " + Failure.rootCause(problem));
    }

    /** Runs a check of one block. Where it fails, the block is kept. */
    public static int blame(String row, Block block, IntSupplier check) {
        try {
            return check.getAsInt();
        } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
            Evidence.keepBlock(block.bytes());
            throw of(
                    row,
                    block.origin().isEmpty() ? "a block of " + block.bytes().length + " bytes" : block.origin(),
                    e);
        }
    }
}
