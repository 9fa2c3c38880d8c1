package pagedyno.harness.compare;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.function.Uncheck;
import pagedyno.harness.host.Checkout;
import pagedyno.harness.host.Exec;
import pagedyno.harness.host.Progress;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Lists;

/** Builds git revisions aside. */
public final class Revisions {
    private Revisions() {}

    /** A revision's own {@code run.sh} finds the jar of those sources and tools, or builds it, and prints its path last. */
    public static Path jar(String revision, Progress progress) {
        Checkout checkout = Checkout.find()
                .orElseThrow(() -> new Failure("@" + revision + " needs the git checkout: call its run.sh"));
        Path tree = checkout.export(revision, "run.sh", "pom.xml", ".mvn", "scripts", "src/main");
        if (!Files.exists(tree.resolve("run.sh"))) {
            throw new Failure("revision " + revision + " does not build: it has no run.sh");
        }
        Path tools = Path.of(requireNonNullElse(System.getenv("PAGEDYNO_TOOLS"), checkout.root() + "/.tools"));
        ProcessBuilder builder = new ProcessBuilder("bash", "run.sh", "build").directory(tree.toFile());
        builder.environment().put("PAGEDYNO_TOOLS", tools.toAbsolutePath().toString());
        CompletableFuture<Void> notice = CompletableFuture.runAsync(
                () -> progress.say("building " + revision + " aside"),
                CompletableFuture.delayedExecutor(2, TimeUnit.SECONDS));
        Exec build = Exec.run(builder);
        notice.cancel(false);
        if (!build.succeeded()) {
            List<String> lines = build.output().lines().toList();
            String cause = Lists.find(lines, line -> line.matches("\\[ERROR](?!.*COMPILATION ERROR).*"))
                    .orElse(build.lastLine());
            throw new Failure("revision " + revision + " does not build: "
                    + cause.replace("[ERROR] ", "").replace(Uncheck.get(tree::toRealPath) + "/", ""));
        }
        return Path.of(build.lastLine());
    }
}
