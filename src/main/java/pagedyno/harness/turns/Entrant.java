package pagedyno.harness.turns;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.Implementation;
import pagedyno.harness.Suite;
import pagedyno.harness.result.Binding;
import pagedyno.harness.result.Case;

/**
 * A row to time.
 *
 * @param side tells two rows of one case apart, as in a comparison; empty in a suite's run
 * @param copy tells apart rows that are the same in all else, and are each compiled and laid out on their own
 * @param jar the build that its measured code comes from, or null for this one
 * @param sample the path of the {@link Mailbox} that holds its data; in a JMH jar, the full name of its benchmark
 * @param family names the rows that are set against each other. On one operation and data, they are timed on the same steps
 * @param jvmArguments the user's flags for its fork
 * @param memoryBytes what it holds beyond its sample
 * @param isUsers whether it is the user's code
 */
public record Entrant(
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
    public static Entrant of(Suite suite, Case key, Path sample, String family, List<String> jvmArguments) {
        Implementation<?> entry = suite.implementation(key.impl());
        return new Entrant(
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

    /** Equal for the rows whose ratios count. */
    public List<Object> contest() {
        return List.of(key.op(), key.data(), family);
    }

    /** Equal for the operations of one piece of code, which share a class loader as they would in any program. */
    List<Object> code() {
        return List.of(key.impl(), key.data(), side, copy);
    }

    /** Whether it is native code that we have not tested. */
    boolean mayCrash() {
        return isUsers && binding != Binding.JAVA;
    }

    /** A user's class may load a JNI library, which a JVM lets only one class loader do, or leave threads behind. */
    public boolean needsOwnJvm() {
        return isUsers && binding == Binding.JAVA;
    }

    /** Equal for the rows that can share a JVM. */
    List<Object> jvm() {
        return List.of(jvmArguments, needsOwnJvm() ? code() : List.of());
    }

    public Entrant copy(int number) {
        return new Entrant(key, binding, side, number, jar, sample, family, jvmArguments, memoryBytes, isUsers);
    }

    public Entrant onSide(String name, @Nullable Path revisionJar) {
        return new Entrant(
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
