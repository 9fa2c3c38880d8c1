package pagedyno.harness.run;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import me.tongfei.progressbar.ProgressBar;
import pagedyno.harness.host.Progress;
import pagedyno.harness.result.Estimate;
import pagedyno.harness.result.Intervals;

/**
 * Runs every item once a round, in shuffled order, for as many rounds as fit a time. Where {@code stopsWhenPrecise}, it
 * ends sooner once the margins are narrow.
 */
public record Schedule(int minRounds, int maxRounds, Duration budget, boolean stopsWhenPrecise) {
    private static final int FEWEST_TO_STOP = 6;
    private static final double ENOUGH = 0.02;

    public static Schedule exactly(int rounds) {
        return new Schedule(rounds, rounds, Duration.ZERO, false);
    }

    /** Takes the ratios so far, with intervals at {@link Intervals#ALPHA_AFTER_STOP}. */
    public boolean isPrecise(int rounds, List<Estimate> ratios) {
        List<Double> margins =
                ratios.stream().map(ratio -> ratio.high() / ratio.value() - 1).toList();
        return stopsWhenPrecise && rounds >= FEWEST_TO_STOP && Intervals.median(margins) <= ENOUGH;
    }

    /** {@code isDone} is told the number of each finished round. */
    public <T> void run(Collection<T> items, Consumer<T> measure, IntPredicate isDone, String task, Progress progress) {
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
                if (isDone.test(round)) {
                    bar.maxHint(bar.getCurrent());
                    return;
                }
            }
        }
    }
}
