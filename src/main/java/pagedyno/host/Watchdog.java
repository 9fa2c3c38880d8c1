package pagedyno.host;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import pagedyno.result.Failure;

/** Runs code that may never return, and gives up where its {@link Whereabouts} stay the same for too long. */
public final class Watchdog {
    private static final int LIMIT_SECONDS = Integer.getInteger("pagedyno.hangSeconds", 30);

    private Watchdog() {}

    /** After a hang the work's thread runs on, until the JVM exits. */
    public static <T> T watch(Supplier<T> work) {
        FutureTask<T> task = new FutureTask<>(work::get);
        Thread worker = Thread.ofPlatform().daemon().name("pagedyno-worker").start(task);
        try {
            for (int seen = Whereabouts.count(), seconds = 0;
                    !worker.join(Duration.ofSeconds(1));
                    seen = Whereabouts.count()) {
                Optional<String> place = Whereabouts.current();
                seconds = place.isPresent() && seen == Whereabouts.count() ? seconds + 1 : 0;
                if (seconds >= LIMIT_SECONDS) {
                    Evidence.keepStack(worker.getStackTrace());
                    throw new Failure(place.orElseThrow() + ": hangs: no answer in " + LIMIT_SECONDS + " seconds");
                }
            }
            return task.get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw (RuntimeException) requireNonNull(e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Failure("interrupted");
        } finally {
            Whereabouts.rest();
        }
    }
}
