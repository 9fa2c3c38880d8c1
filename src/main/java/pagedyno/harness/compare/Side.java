package pagedyno.harness.compare;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.jars.JmhJar;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Run;
import pagedyno.harness.run.Effort;
import pagedyno.harness.suite.RowPlan;
import pagedyno.harness.suite.Selection;
import pagedyno.harness.suite.Suite;

/** One side of a comparison. */
public sealed interface Side {
    /** The side as the user wrote it. */
    String label();

    /**
     * An implementation to run.
     *
     * @param jar the build of a revision, or null for this one
     * @param jvmArguments the user's flags for its forks
     */
    record Live(
            String label,
            Suite suite,
            String impl,
            @Nullable Path jar,
            List<String> jvmArguments) implements Side {
        public static Live of(String label, Suite suite, String impl, List<String> jvmArguments) {
            return new Live(label, suite, impl, null, jvmArguments);
        }

        /** The same implementation, from the jar of a git revision. What a revision does not hold is refused. */
        public Live at(String revision, Supplier<Path> itsJar) {
            suite.implementation(impl).whyNoRevisions(suite.layout()).ifPresent(cause -> {
                throw new Failure(label + "@" + revision + ": " + cause);
            });
            return new Live(label + "@" + revision, suite, impl, itsJar.get(), jvmArguments);
        }

        /** The rows that a default run would time. */
        List<Case> cases(Selection selection) {
            return RowPlan.of(suite, selection.withImpls(List.of(impl))).entrySet().stream()
                    .filter(entry -> entry.getKey().impl().equals(impl) && Effort.DEFAULT.times(entry.getValue()))
                    .map(Map.Entry::getKey)
                    .toList();
        }

        /** Words what kept its code from loading. */
        String failedToLoad(String cause) {
            return label + (jar == null ? " is unavailable: " : " does not link with this build's benchmark: ") + cause;
        }
    }

    record Jar(String label, JmhJar jar) implements Side {}

    record Stored(String label, Run run) implements Side {}
}
