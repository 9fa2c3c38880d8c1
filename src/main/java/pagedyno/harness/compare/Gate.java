package pagedyno.harness.compare;

import java.util.Optional;
import pagedyno.harness.result.Estimate;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.Run;

/** The question of {@code --fail-unless-within}: does B need at most so many percent more CPU time than A? */
public record Gate(double percent) {
    /** The top-level field of a run that holds the percentage. */
    public static final String FIELD = "withinPercent";

    /** What an interval says about it. */
    enum Answer {
        CLEARED("cleared"),
        TOO_SLOW("too slow"),
        UNDECIDED("undecided");

        final String label;

        Answer(String label) {
            this.label = label;
        }
    }

    static Optional<Gate> of(Run run) {
        return run.details().get(FIELD) instanceof Number percent
                ? Optional.of(new Gate(percent.doubleValue()))
                : Optional.empty();
    }

    double leastSpeed() {
        return 1 / (1 + percent / 100);
    }

    Answer answer(Estimate speed) {
        return speed.low() >= leastSpeed()
                ? Answer.CLEARED
                : speed.high() < leastSpeed() ? Answer.TOO_SLOW : Answer.UNDECIDED;
    }

    Answer answer(Row row) {
        return row.speedup() == null ? Answer.UNDECIDED : answer(row.speedup().ratio());
    }

    /** A row that could not be compared is not cleared either. */
    public boolean passes(Run run) {
        return run.unavailable().isEmpty() && run.rows().stream().allMatch(row -> answer(row) == Answer.CLEARED);
    }
}
