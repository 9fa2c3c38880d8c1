package pagedyno.bench;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import pagedyno.bench.Choice.Level;

/** How long a run measures. */
public enum Effort {
    SIZES_ONLY(null, 0, 0, 0, 0),
    QUICK(Level.QUICK, 3, 3, 2, 100),
    DEFAULT(Level.TIMED, 3, 7, 4, 120),
    THOROUGH(Level.COUNTED, 10, 10, 8, 200);

    /** Leaves a default run of five minutes room for its set-up, and for a slow last round. */
    private static final Duration BUDGET = Duration.ofSeconds(230);

    private final @Nullable Level lastTimed;
    private final int minRounds;
    private final int maxRounds;
    final int iterations;
    final int iterationMillis;

    Effort(@Nullable Level lastTimed, int minRounds, int maxRounds, int iterations, int iterationMillis) {
        this.lastTimed = lastTimed;
        this.minRounds = minRounds;
        this.maxRounds = maxRounds;
        this.iterations = iterations;
        this.iterationMillis = iterationMillis;
    }

    public boolean times(Level level) {
        return lastTimed != null && level.compareTo(lastTimed) <= 0;
    }

    /** With {@code fixedRounds} at 0, the effort decides how many there are. */
    public Schedule schedule(int fixedRounds) {
        return fixedRounds > 0 ? Schedule.exactly(fixedRounds) : new Schedule(minRounds, maxRounds, BUDGET);
    }
}
