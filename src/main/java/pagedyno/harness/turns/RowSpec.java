package pagedyno.harness.turns;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.result.Binding;
import pagedyno.harness.result.Case;
import pagedyno.harness.suite.Implementation;
import pagedyno.harness.suite.Suite;

/**
 * A row to time.
 *
 * @param side tells two rows of one case apart, as in a comparison; empty in a suite's run
 * @param copy tells apart rows that are the same in all else, and are each compiled and laid out on their own
 * @param family names the rows that are set against each other. On one operation and data, they are timed on the same steps
 * @param memoryBytes what it holds beyond its sample
 * @param needsOwnJvm a user's class does: it may leave threads behind, or load a JNI library, which only one class loader may
 */
public record RowSpec(
        Case key,
        String side,
        int copy,
        Build build,
        Mailbox sample,
        String family,
        Binding binding,
        long memoryBytes,
        boolean needsOwnJvm)
        implements Serializable {
    /**
     * Where a side's code comes from, and how it is run.
     *
     * @param jar that of a revision, or null for this build
     * @param jvmArguments the user's flags for its forks
     */
    @SuppressWarnings("serial") // The list is the JDK's, which is serializable.
    public record Build(@Nullable String jar, List<String> jvmArguments) implements Serializable {}

    public static RowSpec of(Suite suite, Case key, String side, Build build, Mailbox sample, String family) {
        Implementation<?> entry = suite.implementation(key.impl());
        return new RowSpec(
                key, side, 0, build, sample, family, entry.binding(), suite.memoryBytes(key), entry.isUsersJava());
    }

    /** Equal for the rows that are timed on the same steps, since their ratios count. */
    record Steps(String op, Case.Data data, String family) implements Serializable {}

    /** Equal for the operations of one piece of code, which share a class loader as they would in any program. */
    record Code(Case.Line line, String side, int copy) {}

    /** Equal for the rows that can share a fork. */
    record Jvm(List<String> arguments, @Nullable Code ownedBy) {}

    Steps steps() {
        return new Steps(key.op(), key.data(), family);
    }

    Code code() {
        return new Code(key.line(), side, copy);
    }

    Jvm fork() {
        return new Jvm(build.jvmArguments, needsOwnJvm ? code() : null);
    }

    public RowSpec copy(int number) {
        return new RowSpec(key, side, number, build, sample, family, binding, memoryBytes, needsOwnJvm);
    }
}
