package pagedyno.harness.run;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.suite.Choice;

/** How long a run measures. */
public enum Effort {
    SIZES_ONLY(null, Choice.Level.COUNTED, 0, 0, 0, 0),
    QUICK(Choice.Level.QUICK, Choice.Level.QUICK, 4, 6, 40, 38),
    DEFAULT(Choice.Level.TIMED, Choice.Level.COUNTED, 4, 20, 70, 164),
    THOROUGH(Choice.Level.COUNTED, Choice.Level.COUNTED, 20, 20, 250, 0);

    private final Choice.@Nullable Level lastTimed;
    private final Choice.Level lastCounted;
    private final int minRounds;
    private final int maxRounds;
    private final int millisEachRow;
    private final int budgetSeconds;

    Effort(
            Choice.@Nullable Level lastTimed,
            Choice.Level lastCounted,
            int minRounds,
            int maxRounds,
            int millisEachRow,
            int budgetSeconds) {
        this.lastTimed = lastTimed;
        this.lastCounted = lastCounted;
        this.minRounds = minRounds;
        this.maxRounds = maxRounds;
        this.millisEachRow = millisEachRow;
        this.budgetSeconds = budgetSeconds;
    }

    public boolean times(Choice.Level level) {
        return lastTimed != null && level.compareTo(lastTimed) <= 0;
    }

    public boolean counts(Choice.Level level) {
        return level.compareTo(lastCounted) <= 0;
    }

    /** How long a row is timed in each fork. Forks differ more than turns do, so many short ones beat a few long ones. */
    public int millisEachRow() {
        return millisEachRow;
    }

    /** With {@code fixedRounds} at 0, the effort decides how many there are. */
    public Schedule schedule(int fixedRounds) {
        return fixedRounds > 0
                ? Schedule.exactly(fixedRounds)
                : new Schedule(minRounds, maxRounds, Duration.ofSeconds(budgetSeconds), this == DEFAULT);
    }
}
