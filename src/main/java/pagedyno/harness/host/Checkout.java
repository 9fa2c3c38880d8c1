package pagedyno.harness.host;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.function.Uncheck;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Lists;

/** A git working tree: the one that this build came from, or the user's. It is only read. */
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
        return Exec.run(command(arguments));
    }

    private ProcessBuilder command(String... arguments) {
        List<String> git =
                List.of("git", "--no-optional-locks", "-c", "core.hooksPath=/dev/null", "-C", root.toString());
        return new ProcessBuilder(Lists.concat(git, List.of(arguments)));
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
            ProcessBuilder script = new ProcessBuilder("bash", root + "/scripts/provide.sh", tool);
            Exec answer = Exec.finish(Uncheck.get(script.redirectError(ProcessBuilder.Redirect.INHERIT)::start));
            return answer.succeeded() ? answer.output() : null;
        });
    }

    /** Returns a copy of a C file as it was at a revision of its repository, with the files beside it and all headers. */
    public static Path export(Path file, String revision) {
        Path folder = requireNonNull(file.toAbsolutePath().getParent());
        Exec top = new Checkout(folder).git("rev-parse", "--show-toplevel", "--show-prefix");
        if (!top.succeeded()) {
            throw new Failure(file + "@" + revision + ": " + top.lastLine().replaceFirst("^fatal: ", ""));
        }
        String[] lines = (top.output() + "\n").split("\n", -1);
        String beside = ":(literal)" + (lines[1].isEmpty() ? "." : lines[1]);
        Path tree = new Checkout(Path.of(lines[0])).export(revision, ":(glob)**/*.h", beside);
        Path old = tree.resolve(lines[1] + file.getFileName());
        if (!Files.isRegularFile(old)) {
            throw new Failure(file + "@" + revision + ": that revision has no such file");
        }
        return old;
    }

    /** Writes some files of a revision into a temporary folder, and returns that. A pattern may match nothing. */
    public Path export(String revision, String... patterns) {
        Exec commit = git("rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{commit}");
        if (!commit.succeeded()) {
            // Of a revision that it does not know, git says nothing here.
            String reason = commit.output().lines().findFirst().orElse("").replaceFirst("^fatal: ", "");
            throw new Failure(
                    reason.isEmpty()
                            ? "unknown revision '" + revision + "' in " + root
                            : "git cannot read " + root + ": " + reason);
        }
        Path tree = Uncheck.get(() -> Files.createTempDirectory("revision-"));
        for (String files : patterns) {
            ProcessBuilder restore =
                    command("--work-tree=" + tree, "restore", "--source=" + commit.output(), "--", files);
            // With an index of its own, it touches nothing of the repository's.
            restore.environment().put("GIT_INDEX_FILE", tree + ".index");
            var _ = Exec.run(restore);
        }
        return tree;
    }
}
