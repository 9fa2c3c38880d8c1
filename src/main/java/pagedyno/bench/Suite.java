package pagedyno.bench;

import java.nio.file.Path;
import java.util.List;
import pagedyno.corpus.Block;
import pagedyno.result.Case;
import pagedyno.result.Row;
import pagedyno.result.RowBuilder;
import pagedyno.result.Run;

/** One family of benchmarks. The rounds, profiles and comparisons are the same for all. */
public interface Suite {
    /** The workload that the user's files make. */
    String INPUT = "input";

    Catalogue<?> catalogue();

    default Implementation<?> implementation(String name) {
        return catalogue().get(name);
    }

    default boolean takesInput() {
        return true;
    }

    /** Whether a case is wanted, where the defaults of one choice depend on another. */
    default boolean includes(Case key, Selection selection) {
        return true;
    }

    /** Refuses a case that cannot run here, before any work starts. */
    default void checkFeasible(Case key) {}

    /** Verifies and counts the implementations on all of the data of a case, and draws the sample to time. */
    Census count(Case data, List<String> impls, List<Path> inputs, Progress progress);

    /** Prepares a case for timing, and verifies its output on the sample. */
    Operation operation(Case key, List<Block> sample);

    /** Whether the operation uses up its state, and needs {@link Operation#refill} before each pass. */
    default boolean refills(Case key) {
        return false;
    }

    /** Adds the metrics that follow from a row's time, or from other rows. */
    default void derive(Row row, Run run, RowBuilder builder) {}
}
