package pagedyno.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.host.Exec;
import pagedyno.harness.host.ForkLog;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.host.Mark;
import pagedyno.harness.host.TempFolders;
import pagedyno.harness.result.Failure;

/**
 * Runs a command in a second JVM, because a manifest can neither add the Vector API nor bound the heap. This JVM stays to
 * report a crash of that one, and to clean up after it however it ends.
 */
public final class Launcher {
    /** No flag turns this line off. */
    private static final String WARNING = "WARNING: Using incubator modules: jdk.incubator.vector\n";

    /** The statuses after SIGHUP, SIGINT, SIGKILL and SIGTERM. */
    private static final Set<Integer> ENDED_BY_THE_USER = Set.of(129, 130, 137, 143);

    private Launcher() {}

    public static void main(String[] arguments) throws InterruptedException {
        // The JDK ignores TMPDIR. An explicit java.io.tmpdir still wins.
        String named = requireNonNullElse(System.getenv("TMPDIR"), "");
        if (!named.isEmpty() && Jvms.properties().stream().noneMatch(flag -> flag.startsWith("-Djava.io.tmpdir="))) {
            System.setProperty("java.io.tmpdir", named);
        }
        try {
            TempFolders.checkRoom(Jvms.scratch());
            Path scratch = TempFolders.create(Jvms.scratch(), "pagedyno-run-");
            AtomicReference<@Nullable Process> running = new AtomicReference<>();
            Runtime.getRuntime().addShutdownHook(new Thread(() -> cleanUp(running.get(), scratch)));
            Process child = CommandJvm.of(List.of(arguments), scratch)
                    .inheritIO()
                    .redirectError(ProcessBuilder.Redirect.PIPE)
                    .start();
            running.set(child);
            relayErrors(child);
            int status = child.waitFor();
            // After Ctrl-C the child is gone too, wherever it was, and that is no news.
            Optional<String> crash =
                    ENDED_BY_THE_USER.contains(status) ? Optional.empty() : new Mark(scratch).blame("it crashed");
            if (status == ForkLog.SIGKILL) {
                System.err.println("pagedyno: its JVM " + ForkLog.KILLED);
            }
            crash.ifPresent(line -> System.err.println("pagedyno: " + line));
            System.exit(crash.isPresent() ? 1 : status);
        } catch (IOException e) {
            System.err.println("pagedyno: " + TempFolders.unusable(e));
            System.exit(1);
        } catch (Failure e) {
            System.err.println("pagedyno: " + e.getMessage());
            System.exit(e.exitStatus());
        }
    }

    private static void relayErrors(Process child) throws IOException {
        byte[] chunk = new byte[8192];
        for (int length; (length = child.getErrorStream().read(chunk)) > 0; System.err.flush()) {
            System.err.writeBytes(new String(chunk, 0, length, ISO_8859_1)
                    .replace(WARNING, "")
                    .getBytes(ISO_8859_1));
        }
    }

    private static void cleanUp(@Nullable Process child, Path scratch) {
        if (child != null) {
            // Through the handle, which leaves the pipe open for the child's last words.
            child.toHandle().destroy();
            var _ = Exec.await(child.onExit(), Duration.ofSeconds(20));
            Jvms.cleanUp();
        }
        TempFolders.remove(scratch);
    }
}
