package pagedyno.bench;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.LongBinaryOperator;
import pagedyno.corpus.SampleFile;
import pagedyno.result.Case;
import pagedyno.result.Failure;

/**
 * How {@code compare} reaches a build through a class loader of its own. Only JDK types cross. Newer builds call this
 * in older ones, so the signature and the keys must not change.
 */
public final class SideEntry {
    private SideEntry() {}

    /** Opens the case that these words name. An {@link IllegalArgumentException} says in one line why it cannot. */
    public static Map<String, Object> open(List<String> words, Path sampleFile) {
        Case key = Case.ofWords(words);
        try {
            Suite suite = Suites.named(key.suite());
            Implementation.Status status = suite.implementation(key.impl()).probe();
            if (status.problem() != null) {
                throw new Failure("unavailable: " + status.problem());
            }
            Operation operation = suite.operation(key, SampleFile.read(sampleFile));
            return Map.of(
                    "run", (LongBinaryOperator) (from, to) -> operation.run((int) from, (int) to),
                    "refill", (Runnable) operation::refill,
                    "refills", suite.refills(key),
                    "steps", operation.steps(),
                    "operations", operation.operations(),
                    "outputBytes", operation.outputBytes(),
                    "binding", requireNonNull(status.binding()).name());
        } catch (RuntimeException e) {
            throw new IllegalArgumentException(Failure.rootCause(e));
        }
    }
}
