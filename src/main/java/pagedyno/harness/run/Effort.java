package pagedyno.harness.run;

import java.time.Duration;
import pagedyno.harness.suite.Choice;

/** How long a run measures. */
public enum Effort {
    SIZES_ONLY,
    QUICK,
    DEFAULT,
    THOROUGH;

    public boolean times(Choice.Level level) {
        return switch (level) {
            case QUICK -> this != SIZES_ONLY;
            case TIMED -> this == DEFAULT || this == THOROUGH;
            case COUNTED, OFF -> this == THOROUGH;
        };
    }

    public boolean counts(Choice.Level level) {
        return this != QUICK || level == Choice.Level.QUICK;
    }

    /** How long a row is timed in each fork. Forks differ more than turns do, so many short ones beat a few long ones. */
    int millisEachRow() {
        return switch (this) {
            case SIZES_ONLY, QUICK -> 40;
            case DEFAULT -> 70;
            case THOROUGH -> 250;
        };
    }

    /** With {@code fixedRounds} at 0, the effort decides how many there are. */
    Schedule schedule(int fixedRounds) {
        if (fixedRounds > 0 || this == THOROUGH) {
            return Schedule.exactly(fixedRounds > 0 ? fixedRounds : 20);
        }
        return this == DEFAULT
                ? new Schedule(4, 20, Duration.ofSeconds(164), true)
                : new Schedule(4, 6, Duration.ofSeconds(38), false);
    }
}
