package pagedyno.harness;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import me.tongfei.progressbar.ProgressBar;
import pagedyno.harness.host.Progress;

/** Runs every item once a round, in shuffled order, for as many rounds as fit a time. It sees no result, so it bends no interval. */
public record Schedule(int minRounds, int maxRounds, Duration budget) {
    public static Schedule exactly(int rounds) {
        return new Schedule(rounds, rounds, Duration.ZERO);
    }

    public <T> void run(
            Collection<T> items, Consumer<T> measure, IntConsumer afterRound, String task, Progress progress) {
        List<T> order = new ArrayList<>(items);
        long start = System.nanoTime();
        int rounds = minRounds;
        try (ProgressBar bar = progress.steps(task, (long) rounds * order.size())) {
            for (int round = 1; round <= rounds; round++) {
                Collections.shuffle(order);
                for (T item : order) {
                    measure.accept(item);
                    double roundNanos = (double) (System.nanoTime() - start)
                            / (double) bar.step().getCurrent()
                            * order.size();
                    rounds = Math.clamp(
                            (long) ((double) budget.toNanos() / roundNanos), Math.max(minRounds, round), maxRounds);
                    bar.maxHint((long) rounds * order.size());
                }
                afterRound.accept(round);
            }
        }
    }
}
