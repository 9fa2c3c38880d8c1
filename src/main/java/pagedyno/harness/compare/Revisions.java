package pagedyno.harness.compare;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import pagedyno.harness.host.Checkout;
import pagedyno.harness.host.Exec;
import pagedyno.harness.host.Progress;
import pagedyno.harness.result.Failure;

/** Builds git revisions aside, and keeps their jars. The working tree and git's own files are only read. */
public final class Revisions {
    private Revisions() {}

    public static Path jar(String revision, Progress progress) {
        Checkout checkout = Checkout.find()
                .orElseThrow(() -> new Failure("@" + revision + " needs the git checkout: call its run.sh"));
        String commit = checkout.resolve(revision);
        Path tools = Path.of(requireNonNullElse(System.getenv("PAGEDYNO_TOOLS"), checkout.root() + "/.tools"));
        Path jar = tools.resolve("revisions").resolve(commit + ".jar");
        if (!Files.exists(jar)) {
            progress.say("building " + revision + " aside");
            try {
                Files.createDirectories(tools.resolve("revisions"));
                Path draft = jar.resolveSibling(ProcessHandle.current().pid() + ".draft");
                draft.toFile().deleteOnExit();
                Files.copy(build(checkout, revision, commit, tools), draft, StandardCopyOption.REPLACE_EXISTING);
                Files.move(draft, jar, StandardCopyOption.ATOMIC_MOVE);
            } catch (IOException e) {
                throw Failure.of(jar, e);
            }
        }
        return jar;
    }

    /** Each revision builds itself with its own {@code run.sh}, which prints the jar's path last. */
    private static Path build(Checkout checkout, String revision, String commit, Path tools) throws IOException {
        Path tree = Files.createTempDirectory("revision-");
        Path archive = tree.resolve("revision.tar");
        Exec step = checkout.git("archive", "--output", archive.toString(), commit);
        if (step.succeeded()) {
            step = Exec.run(new ProcessBuilder("tar", "-xf", archive.toString(), "-C", tree.toString()));
        }
        if (step.succeeded()) {
            if (!Files.exists(tree.resolve("run.sh"))) {
                throw new Failure("revision " + revision + " does not build: it has no run.sh");
            }
            // An older run.sh would wait for ever on a stale lock. It builds in a tree of its own, and needs none.
            Files.deleteIfExists(tools.resolve("build.lock"));
            ProcessBuilder builder = new ProcessBuilder("bash", "run.sh", "build").directory(tree.toFile());
            builder.environment().put("PAGEDYNO_TOOLS", tools.toAbsolutePath().toString());
            step = Exec.run(builder);
        }
        if (!step.succeeded()) {
            String cause = step.output()
                    .lines()
                    .filter(line -> line.startsWith("[ERROR]") && !line.contains("COMPILATION ERROR"))
                    .findFirst()
                    .orElse(step.lastLine());
            throw new Failure("revision " + revision + " does not build: "
                    + cause.replace("[ERROR] ", "").replace(tree.toRealPath() + "/", ""));
        }
        return Path.of(step.lastLine());
    }
}
