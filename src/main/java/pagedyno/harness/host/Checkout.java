package pagedyno.harness.host;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Lists;

/** A git working tree: the one that this build came from, or the user's. */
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
        return new ProcessBuilder(
                Lists.concat(List.of("git", "--no-optional-locks", "-C", root.toString()), List.of(arguments)));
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

    /**
     * Writes a C file as it was at a revision of the repository that holds it, with the files beside it and all headers,
     * into a temporary folder. Returns its place there. The repository is only read.
     */
    public static Path export(Path file, String revision) throws IOException {
        Path folder = requireNonNull(file.toAbsolutePath().getParent());
        Exec top = new Checkout(folder).git("rev-parse", "--show-toplevel", "--show-prefix");
        if (!top.succeeded()) {
            throw new Failure(file + "@" + revision + ": " + top.lastLine().replaceFirst("^fatal: ", ""));
        }
        Checkout repository =
                new Checkout(Path.of(top.output().lines().findFirst().orElseThrow()));
        String prefix = top.output().lines().skip(1).findFirst().orElse("");
        String commit = repository.resolve(revision);
        Path tree = Files.createTempDirectory("revision-");
        for (String files : List.of(":(glob)**/*.h", ":(literal)" + (prefix.isEmpty() ? "." : prefix))) {
            // It has an index of its own, and fails without harm where there is no such file.
            ProcessBuilder restore = repository.command(
                    "-c",
                    "core.hooksPath=/dev/null",
                    "--work-tree=" + tree,
                    "restore",
                    "--source=" + commit,
                    "--",
                    files);
            restore.environment().put("GIT_INDEX_FILE", tree + ".index");
            var _ = Exec.run(restore);
        }
        Path old = tree.resolve(prefix + file.getFileName());
        if (!Files.isRegularFile(old)) {
            throw new Failure(file + "@" + revision + ": that revision has no such file");
        }
        return old;
    }

    /** Returns a revision's commit. */
    public String resolve(String revision) {
        Exec commit = git("rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{commit}");
        if (!commit.succeeded()) {
            // Of a revision that it does not know, git says nothing here.
            throw new Failure(commit.output()
                    .lines()
                    .findFirst()
                    .map(reason -> "git cannot read " + root + ": " + reason.replaceFirst("^fatal: ", ""))
                    .orElse("unknown revision '" + revision + "' in " + root));
        }
        return commit.output();
    }
}
