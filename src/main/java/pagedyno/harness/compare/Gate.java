package pagedyno.harness.compare;

import pagedyno.harness.result.Estimate;

/** The question of {@code --fail-unless-within}: does B need at most so many percent more time than A? */
public record Gate(double percent) {

    /** What an interval says about it, from best to worst. */
    enum Answer {
        CLEARED("cleared"),
        UNDECIDED("undecided"),
        TOO_SLOW("too slow");

        final String label;

        Answer(String label) {
            this.label = label;
        }
    }

    double leastSpeed() {
        return 1 / (1 + percent / 100);
    }

    Answer answer(Estimate speed) {
        return speed.low() >= leastSpeed()
                ? Answer.CLEARED
                : speed.high() < leastSpeed() ? Answer.TOO_SLOW : Answer.UNDECIDED;
    }
}
