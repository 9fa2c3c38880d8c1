package pagedyno.harness.compare;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.Suite;
import pagedyno.harness.result.Run;
import pagedyno.harness.turns.RowLoader;

/** One side of a comparison. */
public sealed interface Side {
    /** The side as the user wrote it. */
    String label();

    /**
     * An implementation to run.
     *
     * @param argument names it to another process: the built library of the user's C, or else its name
     * @param jar the build of a revision, or null for this one
     * @param jvmArguments the user's flags for its forks
     */
    record Live(
            String label,
            Suite suite,
            String impl,
            String argument,
            @Nullable Path jar,
            List<String> jvmArguments) implements Side {
        public static Live of(String label, Suite suite, String impl, List<String> jvmArguments) {
            return new Live(label, suite, impl, impl, null, jvmArguments);
        }

        /** The same implementation, from the jar of a git revision. */
        public Live at(String revision, Path revisionJar) {
            return new Live(label + "@" + revision, suite, impl, argument, revisionJar, jvmArguments);
        }

        /** Says why this build's benchmark cannot call its code. */
        public Optional<String> problem() {
            if (jar == null) {
                return Optional.ofNullable(suite.implementation(impl).probe().problem())
                        .map(cause -> label + " is unavailable: " + cause);
            }
            if (!suite.implementation(impl).hasRevisions()) {
                return Optional.of(label + ": " + impl + " is a library's code, and a revision brings only our own");
            }
            return Optional.ofNullable(
                            new RowLoader(suite, jar.toString()).probe(impl).problem())
                    .map(cause -> label + " does not link with this build's benchmark: " + cause);
        }
    }

    record Stored(String label, Run run) implements Side {}
}
