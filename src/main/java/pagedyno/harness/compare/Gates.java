package pagedyno.harness.compare;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.Run;
import pagedyno.harness.result.Speedup;
import pagedyno.harness.result.Verdict;

/** What the {@code --fail-} flags demand of every row. What was not compared meets none of them. */
public record Gates(
        @Nullable Gate within, boolean ifSlower, @Nullable Double largerPercent) {
    /** Why a row fails. */
    enum Objection {
        NOT_COMPARED,
        NO_INTERVAL,
        TOO_SLOW,
        UNDECIDED,
        SLOWER,
        NO_SIZE,
        LARGER
    }

    public boolean isEmpty() {
        return within == null && !ifSlower && largerPercent == null;
    }

    public boolean pass(Run run) {
        return isEmpty()
                || (!run.rows().isEmpty()
                        && run.unavailable().isEmpty()
                        && run.rows().stream().allMatch(row -> objections(row).isEmpty()));
    }

    List<Objection> objections(Row row) {
        Speedup speed = row.speedup();
        if (speed == null || !row.wasCompared()) {
            return List.of(Objection.NOT_COMPARED);
        }
        List<Objection> found = new ArrayList<>();
        if ((within != null || ifSlower) && Double.isNaN(speed.low())) {
            found.add(Objection.NO_INTERVAL);
        } else if (within != null && within.answer(speed.ratio()) != Gate.Answer.CLEARED) {
            found.add(within.answer(speed.ratio()) == Gate.Answer.TOO_SLOW ? Objection.TOO_SLOW : Objection.UNDECIDED);
        } else if (ifSlower && row.verdict() == Verdict.SLOWER) {
            found.add(Objection.SLOWER);
        }
        double growth = row.metric(CompareMetric.SIZE_CHANGE_PERCENT);
        if (largerPercent != null && (Double.isNaN(growth) || growth > largerPercent)) {
            found.add(Double.isNaN(growth) ? Objection.NO_SIZE : Objection.LARGER);
        }
        return found;
    }
}
