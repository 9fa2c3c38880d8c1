package pagedyno.harness.compare;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import pagedyno.harness.host.Checkout;
import pagedyno.harness.host.Exec;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.host.Progress;
import pagedyno.harness.result.Failure;

/** Builds git revisions aside. The working tree and git's own files are only read. */
public final class Revisions {
    private Revisions() {}

    public static Path jar(String revision, Progress progress) {
        Checkout checkout = Checkout.find()
                .orElseThrow(() -> new Failure("@" + revision + " needs the git checkout: call its run.sh"));
        Path tools = Path.of(requireNonNullElse(System.getenv("PAGEDYNO_TOOLS"), checkout.root() + "/.tools"));
        CompletableFuture<Void> notice = CompletableFuture.runAsync(
                () -> progress.say("building " + revision + " aside"),
                CompletableFuture.delayedExecutor(2, TimeUnit.SECONDS));
        try {
            return build(checkout, revision, checkout.resolve(revision), tools);
        } catch (IOException e) {
            throw Failure.of(Jvms.scratch(), e);
        } finally {
            notice.cancel(false);
        }
    }

    /** A revision's own {@code run.sh} finds the jar of those sources and tools, or builds it, and prints its path last. */
    private static Path build(Checkout checkout, String revision, String commit, Path tools) throws IOException {
        Path tree = Files.createTempDirectory("revision-");
        Path archive = tree.resolve("revision.tar");
        Exec step = checkout.git(
                "archive", "--output", archive.toString(), commit, "--", ":!jmh-results", ":!docs", ":!src/test");
        if (step.succeeded()) {
            step = Exec.run(new ProcessBuilder("tar", "-xf", archive.toString(), "-C", tree.toString()));
        }
        if (step.succeeded()) {
            if (!Files.exists(tree.resolve("run.sh"))) {
                throw new Failure("revision " + revision + " does not build: it has no run.sh");
            }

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
