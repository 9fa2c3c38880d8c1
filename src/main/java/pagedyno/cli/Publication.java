package pagedyno.cli;

import static java.util.Objects.requireNonNull;

import java.util.function.Consumer;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.host.Progress;
import pagedyno.harness.result.Failure;

/** Publishes a result once: when its work has ended, or after Ctrl-C with the rounds that had ended. */
final class Publication {
    private final Consumer<Boolean> publisher;
    private boolean isOver;

    /** The publisher is told whether the work was cut short. */
    Publication(Consumer<Boolean> publisher) {
        this.publisher = publisher;
    }

    void after(Runnable work, Progress progress) {
        Jvms.beforeExit(() -> {
            progress.end();
            try {
                publish(true);
            } catch (Failure e) {
                progress.say(requireNonNull(e.getMessage()));
            }
        });
        try {
            work.run();
        } catch (RuntimeException | Error e) {
            // Ctrl-C ends the forks too. Any other failure casts doubt on the rounds before it.
            if (!Jvms.isInterrupted()) {
                withhold();
            }
            throw e;
        }
        publish(false);
    }

    private synchronized void withhold() {
        isOver = true;
    }

    private synchronized void publish(boolean cutShort) {
        if (!isOver) {
            isOver = true;
            publisher.accept(cutShort);
        }
    }
}
