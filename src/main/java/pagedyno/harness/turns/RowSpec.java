package pagedyno.harness.turns;

import java.io.Serializable;
import java.nio.file.Path;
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
 * @param jar the build that its measured code comes from, or null for this one
 * @param sample the path of the {@link Mailbox} that holds its data
 * @param family names the rows that are set against each other. On one operation and data, they are timed on the same steps
 * @param jvmArguments the user's flags for its fork
 * @param memoryBytes what it holds beyond its sample
 * @param isUsers whether it is the user's code
 */
public record RowSpec(
        Case key,
        Binding binding,
        String side,
        int copy,
        @Nullable String jar,
        String sample,
        String family,
        List<String> jvmArguments,
        long memoryBytes,
        boolean isUsers)
        implements Serializable {
    public static RowSpec of(Suite suite, Case key, Path sample, String family, List<String> jvmArguments) {
        Implementation<?> entry = suite.implementation(key.impl());
        return new RowSpec(
                key,
                entry.binding(),
                "",
                0,
                null,
                sample.toString(),
                family,
                jvmArguments,
                suite.memoryBytes(key),
                entry.has(Implementation.Origin.USERS));
    }

    /** Equal for the rows that are timed on the same steps, since their ratios count. */
    record Steps(String op, Case.Data data, String family) implements Serializable {}

    /** Equal for the operations of one piece of code, which share a class loader as they would in any program. */
    record Code(String impl, Case.Data data, String side, int copy) {}

    /** Equal for the rows that can share a fork. */
    record Fork(List<String> jvmArguments, @Nullable Code ownedBy) {}

    Steps steps() {
        return new Steps(key.op(), key.data(), family);
    }

    Code code() {
        return new Code(key.impl(), key.data(), side, copy);
    }

    /** Whether it is native code that we have not tested. */
    boolean mayCrash() {
        return isUsers && binding != Binding.JAVA;
    }

    /** A user's class may load a JNI library, which a JVM lets only one class loader do, or leave threads behind. */
    public boolean needsOwnJvm() {
        return isUsers && binding == Binding.JAVA;
    }

    Fork fork() {
        return new Fork(jvmArguments, needsOwnJvm() ? code() : null);
    }

    public RowSpec copy(int number) {
        return new RowSpec(key, binding, side, number, jar, sample, family, jvmArguments, memoryBytes, isUsers);
    }

    public RowSpec onSide(String name, @Nullable Path revisionJar) {
        return new RowSpec(
                key,
                binding,
                name,
                copy,
                revisionJar == null ? null : revisionJar.toString(),
                sample,
                family,
                jvmArguments,
                memoryBytes,
                isUsers);
    }

    public String label() {
        return (side + " " + key.impl() + " " + key.op()).strip();
    }
}
