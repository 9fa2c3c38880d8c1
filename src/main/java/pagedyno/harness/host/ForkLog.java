package pagedyno.harness.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.Reader;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ObjectUtils;
import pagedyno.harness.guest.Host;

/** The end of what a fork has printed, and what that says of why it failed. */
public final class ForkLog {
    public static final int SIGKILL = 128 + 9;
    public static final String KILLED = "was killed, as the kernel does when memory runs out";

    private static final int KEPT_CHARACTERS = 64 << 10;
    private static final int LONGEST_CAUSE = 400;
    private static final Pattern EXIT = Pattern.compile("Forked VM failed with exit code (\\d+)");
    private static final Pattern COMPLAINT = Pattern.compile(
            "(?m)^(?:# )?(?:Warmup )?(?:Iteration +\\d+: )?(?:Exception in thread \"\\w+\" |Terminating due to )?"
                    + "(?:(?!org\\.openjdk\\.jmh\\.runner\\.)(?:[a-z]\\w*\\.)+([\\w$]*(?:Exception|Error|Throwable|Failure)\\b.*)"
                    + "|Error occurred during initialization.*\\n(.*)"
                    + "|((?:Error|Unrecognized|Invalid|Improperly|Missing):? .*))");

    private final StringBuilder kept = new StringBuilder();
    private final CompletableFuture<?> end;

    ForkLog(Process process) {
        end = CompletableFuture.runAsync(
                        () -> follow(process.inputReader(UTF_8)),
                        Thread.ofPlatform().daemon()::start)
                .thenCompose(_ -> process.onExit());
    }

    private void follow(Reader output) {
        char[] chunk = new char[8192];
        try (output) {
            for (int length; (length = output.read(chunk)) > 0; ) {
                synchronized (kept) {
                    kept.append(chunk, 0, length).delete(0, Math.max(0, kept.length() - KEPT_CHARACTERS));
                }
            }
        } catch (IOException closedAtItsEnd) {
            // What was read stays.
        }
    }

    /** A process that the fork has left may keep the output open, so the wait for its end has a limit. */
    String await(Duration limit) {
        var _ = Exec.await(end, limit);
        synchronized (kept) {
            return kept.toString();
        }
    }

    /** What a jar's benchmark threw. Is empty where its JVM just ended. */
    static Optional<String> thrown(String log) {
        return log.lines()
                .filter(line -> line.startsWith(Host.CAUSE))
                .map(line -> line.substring(Host.CAUSE.length(), Math.min(line.length(), LONGEST_CAUSE)))
                .filter(cause -> !EXIT.matcher(cause).find() && !cause.contains("VM prematurely exited"))
                .findFirst();
    }

    /** The status is that of the JVM which we started. JMH prints that of its own fork. */
    static String cause(String log, int ownStatus) {
        Matcher exit = EXIT.matcher(log);
        int status = exit.find() ? Integer.parseInt(exit.group(1)) : ownStatus;
        if (status > 128) {
            return status == SIGKILL ? "it " + KILLED : "it crashed";
        }
        Matcher complaint = COMPLAINT.matcher(log.replaceAll("(?m)^.*VM (failed|premat).*$", ""));
        if (thrown(log).isPresent() || complaint.find()) {
            return thrown(log)
                    .orElseGet(
                            () -> ObjectUtils.firstNonNull(complaint.group(1), complaint.group(2), complaint.group(3)));
        }
        // A JVM that may not dump its core ends a crash with status 1.
        return ownStatus == 1 ? "it crashed" : "its JVM exited" + (status == 0 ? "" : ", with status " + status);
    }
}
