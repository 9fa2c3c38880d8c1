package pagedyno.harness.host;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;
import pagedyno.harness.result.Failure;

/** The source tree that this build came from. */
public record Checkout(Path root) {
    /** {@code run.sh} names it; a jar that still lies in {@code target} finds it above itself. */
    public static Optional<Checkout> find() {

        return Optional.ofNullable(System.getenv("PAGEDYNO_HOME"))
                .map(Path::of)
                .or(() -> Optional.ofNullable(Jvms.ownCode().getParent()).map(Path::getParent))
                .filter(root -> Files.exists(root.resolve("run.sh")) && Files.exists(root.resolve(".git")))
                .map(Checkout::new);
    }

    public Exec git(String... arguments) {
        return Exec.run(new ProcessBuilder(
                Stream.concat(Stream.of("git", "--no-optional-locks", "-C", root.toString()), Arrays.stream(arguments))
                        .toList()));
    }

    /** The commit, marked where the code has changed since. */
    public Optional<String> commit() {
        Exec head = git("rev-parse", "--short=12", "HEAD");
        boolean changed =
                !git("status", "--porcelain", "src/main", "pom.xml").output().isEmpty();
        return head.succeeded() ? Optional.of(head.output() + (changed ? "-dirty" : "")) : Optional.empty();
    }

    /** A tool that {@code run.sh} would find or install. Empty where this JVM was not started by {@code run.sh}. */
    public static Optional<String> provided(String tool) {
        return Optional.ofNullable(System.getenv("PAGEDYNO_HOME")).map(root -> {
            try {
                Exec script = Exec.finish(new ProcessBuilder("bash", root + "/scripts/provide.sh", tool)
                        .redirectError(ProcessBuilder.Redirect.INHERIT)
                        .start());
                return script.succeeded() ? script.output() : null;
            } catch (IOException e) {
                throw new Failure("bash: " + Failure.reason(e));
            }
        });
    }
}
