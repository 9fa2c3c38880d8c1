package pagedyno.bench;

import org.jspecify.annotations.Nullable;
import pagedyno.bench.Choice.Level;

/** How long a run measures. */
public enum Effort {
    SIZES_ONLY(null, 0, 0, 0, 0, 0, 0),
    QUICK(Level.QUICK, 3, 3, 0, 3, 2, 130),
    DEFAULT(Level.TIMED, 3, 7, 235, 4, 3, 180),
    THOROUGH(Level.COUNTED, 10, 10, 0, 5, 5, 200);

    /** Starting a JVM, and JMH's handshake with it. */
    private static final double LAUNCH_SECONDS = 0.55;

    private final @Nullable Level lastTimed;
    private final int minRounds;
    private final int maxRounds;
    private final int budgetSeconds;
    final int warmups;
    final int iterations;
    final int iterationMillis;

    Effort(
            @Nullable Level lastTimed,
            int minRounds,
            int maxRounds,
            int budgetSeconds,
            int warmups,
            int iterations,
            int iterationMillis) {
        this.lastTimed = lastTimed;
        this.minRounds = minRounds;
        this.maxRounds = maxRounds;
        this.budgetSeconds = budgetSeconds;
        this.warmups = warmups;
        this.iterations = iterations;
        this.iterationMillis = iterationMillis;
    }

    public boolean times(Level level) {
        return lastTimed != null && level.compareTo(lastTimed) <= 0;
    }

    double forkSeconds() {
        return LAUNCH_SECONDS + (warmups + iterations) * iterationMillis / 1000.0;
    }

    int rounds(double roundSeconds) {
        return Math.clamp((long) (budgetSeconds / roundSeconds), minRounds, maxRounds);
    }
}
