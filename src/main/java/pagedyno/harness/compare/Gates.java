package pagedyno.harness.compare;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.jars.JarBenchmark;
import pagedyno.harness.result.Estimate;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.Run;
import pagedyno.harness.result.Speedup;
import pagedyno.harness.result.Verdict;

/** What the {@code --fail-} flags demand of every row. What was not compared meets none of them. */
public record Gates(
        @Nullable Gate within,
        boolean ifSlower,
        double thresholdPercent,
        @Nullable Double largerPercent,
        @Nullable Double allocatesMoreBytes) {
    /** Why a row fails. */
    enum Objection {
        NOT_COMPARED,
        NO_INTERVAL,
        TOO_SLOW,
        TOO_MUCH_CPU,
        UNDECIDED,
        SLOWER,
        NO_SIZE,
        LARGER,
        NO_ALLOCATION,
        ALLOCATES_MORE
    }

    public boolean isEmpty() {
        return within == null && !ifSlower && largerPercent == null && allocatesMoreBytes == null;
    }

    public boolean pass(Run run) {
        return isEmpty()
                || (!run.rows().isEmpty()
                        && run.unavailable().isEmpty()
                        && run.rows().stream().allMatch(row -> objections(row).isEmpty()));
    }

    /** The ratios that a row must pass by: its speed, and for a JMH jar that mostly computes its speed by CPU time. */
    private static Stream<Estimate> speeds(Row row) {
        return Stream.concat(
                Stream.of(requireNonNull(row.speedup()).ratio()),
                Stream.ofNullable(row.intervals().get(CompareMetric.CPU_SPEEDUP.key())));
    }

    /** The worst answer for any of them. */
    static Gate.Answer answer(Gate gate, Row row) {
        return speeds(row).map(gate::answer).max(Comparator.naturalOrder()).orElseThrow();
    }

    /** In whole bytes for one operation. */
    static double addedAllocation(Row row) {
        return Math.rint(row.metric(CompareMetric.ALLOCATED_BYTES_PER_OP_B)
                        - row.metric(CompareMetric.ALLOCATED_BYTES_PER_OP_A))
                + 0.0;
    }

    List<Objection> objections(Row row) {
        Speedup speed = row.speedup();
        if (row.verdict() == Verdict.NEW) {
            return List.of();
        }
        if (speed == null || !row.wasCompared()) {
            return List.of(Objection.NOT_COMPARED);
        }
        List<Objection> found = new ArrayList<>();
        if ((within != null || ifSlower) && Double.isNaN(speed.low())) {
            found.add(Objection.NO_INTERVAL);
        } else if (within != null && answer(within, row) == Gate.Answer.UNDECIDED) {
            found.add(Objection.UNDECIDED);
        } else if (within != null && answer(within, row) == Gate.Answer.TOO_SLOW) {
            found.add(
                    within.answer(speed.ratio()) == Gate.Answer.TOO_SLOW ? Objection.TOO_SLOW : Objection.TOO_MUCH_CPU);
        } else if (ifSlower
                && (row.verdict() == Verdict.SLOWER
                        || speeds(row)
                                .skip(1)
                                .anyMatch(cpu -> Verdict.of(cpu, thresholdPercent / 100) == Verdict.SLOWER))) {
            found.add(Objection.SLOWER);
        }
        // The methods of a group are counted in its total.
        if (allocatesMoreBytes != null
                && !row.op().contains(JarBenchmark.OF_GROUP)
                && !(addedAllocation(row) <= allocatesMoreBytes)) {
            found.add(Double.isNaN(addedAllocation(row)) ? Objection.NO_ALLOCATION : Objection.ALLOCATES_MORE);
        }
        double growth = row.metric(CompareMetric.SIZE_CHANGE_PERCENT);
        if (largerPercent != null && (Double.isNaN(growth) || growth > largerPercent)) {
            found.add(Double.isNaN(growth) ? Objection.NO_SIZE : Objection.LARGER);
        }
        return found;
    }
}
