package pagedyno.harness.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import pagedyno.harness.result.Failure;

/** The outcome of a short external program. */
public record Exec(int status, String output) {
    /** Runs it to its end, with standard error merged into the output. */
    public static Exec run(ProcessBuilder builder) {
        try {
            return finish(builder.redirectErrorStream(true).start());
        } catch (IOException e) {
            return new Exec(127, Failure.reason(e));
        }
    }

    public static Exec finish(Process process) {
        try {
            process.getOutputStream().close();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            return new Exec(process.waitFor(), output.strip());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return new Exec(130, "interrupted");
        } catch (IOException e) {
            return new Exec(127, Failure.reason(e));
        }
    }

    public boolean succeeded() {
        return status == 0;
    }

    public String lastLine() {
        return output.substring(output.lastIndexOf('\n') + 1);
    }

    /** Returns whether that has ended within the limit. */
    public static boolean await(CompletableFuture<?> end, Duration limit) {
        return end.handle((_, _) -> true)
                .completeOnTimeout(false, limit.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }
}
