package pagedyno.harness.host;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Future;
import java.util.function.Supplier;

/** Runs tasks at once, each on a thread of its own. The first that fails ends the wait for the others. */
public final class Together<T> {
    private final CompletableFuture<List<T>> outcome = new CompletableFuture<>();

    /** {@code onFailure} runs after each failure, to wake whoever waits for that task. */
    public Together(List<Supplier<T>> tasks, Runnable onFailure) {
        List<CompletableFuture<T>> started = tasks.stream()
                .map(task ->
                        CompletableFuture.supplyAsync(task, Thread.ofPlatform().daemon()::start))
                .toList();
        for (CompletableFuture<T> task : started) {
            var _ = task.whenComplete((_, problem) -> {
                if (problem != null) {
                    outcome.completeExceptionally(problem);
                    onFailure.run();
                } else if (started.stream().allMatch(one -> one.state() == Future.State.SUCCESS)) {
                    outcome.complete(
                            started.stream().map(CompletableFuture::resultNow).toList());
                }
            });
        }
    }

    /** Returns the results in the order of the tasks, or throws what the first to fail threw. */
    public List<T> await() {
        try {
            return outcome.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
