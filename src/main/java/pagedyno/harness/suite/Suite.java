package pagedyno.harness.suite;

import java.nio.file.Path;
import java.util.List;
import pagedyno.harness.host.Progress;
import pagedyno.harness.report.SuiteView;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.RowBuilder;
import pagedyno.harness.suite.row.RowBenchmark;

/** One family of benchmarks. The turns, profiles and comparisons are the same for all. */
public interface Suite {
    /** The workload that the user's files make. */
    String INPUT = "input";

    Catalogue<?> catalogue();

    /** A new instance of the class that has a {@code @Benchmark} method for each operation. */
    RowBenchmark<?> benchmark();

    SuiteView view();

    /** Verifies and counts the implementations on all of the data of a case, and draws the sample to time. */
    Counts count(Case data, List<String> impls, List<Path> inputs, Progress progress);

    /** An entry of the catalogue, or one that the name describes, such as a user's class. */
    default Implementation<?> implementation(String name) {
        return catalogue().get(name);
    }

    Layout layout();

    /** Whether a user's class can be a row. */
    default boolean plugsIn(Class<?> type) {
        return false;
    }

    default boolean takesInput() {
        return true;
    }

    /** Whether a case is wanted, where the defaults of one choice depend on another. */
    default boolean includes(Case key, Selection selection) {
        return true;
    }

    /** What a row holds while it is timed, beyond its sample. It decides which rows can share a JVM. */
    default long memoryBytes(Case key) {
        return 0;
    }

    /** Refuses a case that cannot run here, before any work starts. */
    default void checkFeasible(Case key) {}

    /** Adds the metrics that follow from a row's time, or from other rows. */
    default void derive(Row row, List<Row> all, RowBuilder builder) {}

    static Suite newInstance(Class<?> type) {
        try {
            return (Suite) type.getConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
