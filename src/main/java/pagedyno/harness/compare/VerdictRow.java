package pagedyno.harness.compare;

import pagedyno.harness.result.CommonMetric;
import pagedyno.harness.result.NumberText;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.RowBuilder;
import pagedyno.harness.result.Settling;
import pagedyno.harness.result.Speedup;
import pagedyno.harness.result.Verdict;

/** The row in which one thing is judged against another, whether live, stored or on a server. */
public final class VerdictRow {
    private VerdictRow() {}

    /** For a fixed number of rounds. An unsure row is told how many in all would settle it. */
    public static RowBuilder judge(RowBuilder row, Speedup speed, double threshold, int rounds, double alpha) {
        double needed = Settling.repeatsUntil(
                speed.ratio(), rounds, alpha, later -> Verdict.of(later, threshold) != Verdict.UNSURE);
        return row.speedup(speed)
                .verdict(Verdict.of(speed.ratio(), threshold))
                .metric(CommonMetric.ROUNDS_TO_SETTLE, needed);
    }

    /** Adds what each side cost and wrote, from a row of the suite for each. */
    static RowBuilder sides(RowBuilder row, Row a, Row b) {
        double digests = a.metric(CommonMetric.OUTPUT_DIGEST) - b.metric(CommonMetric.OUTPUT_DIGEST);
        double growth = b.metric(CommonMetric.OUTPUT_BYTES) / a.metric(CommonMetric.OUTPUT_BYTES) - 1;
        return row.binding(b.binding())
                .path(b.path())
                .metric(CompareMetric.CPU_NANOS_PER_OP_A, a.cpuNanos())
                .metric(CompareMetric.CPU_NANOS_PER_OP_B, b.cpuNanos())
                .metric(CompareMetric.OUTPUT_BYTES_A, a.metrics().get(CommonMetric.OUTPUT_BYTES.key()))
                .metric(CompareMetric.OUTPUT_BYTES_B, b.metrics().get(CommonMetric.OUTPUT_BYTES.key()))
                .metric(CompareMetric.SIZE_CHANGE_PERCENT, 100 * growth)
                .metric(CompareMetric.SAME_BYTES, Double.isNaN(digests) ? null : Integer.valueOf(digests == 0 ? 1 : 0))
                .metric(CompareMetric.ALLOCATED_BYTES_PER_OP_A, a.metric(CommonMetric.ALLOCATED_BYTES_PER_OP))
                .metric(CompareMetric.ALLOCATED_BYTES_PER_OP_B, b.metric(CommonMetric.ALLOCATED_BYTES_PER_OP));
    }

    /** In whole bytes for one operation. */
    static double addedAllocation(Row row) {
        double added =
                row.metric(CompareMetric.ALLOCATED_BYTES_PER_OP_B) - row.metric(CompareMetric.ALLOCATED_BYTES_PER_OP_A);
        return Math.rint(added) + 0.0;
    }

    /** What would decide a row that is not decided. */
    static String remedy(Row row) {
        double seconds = row.metric(CompareMetric.MORE_SECONDS_TO_SETTLE);
        double rounds = row.metric(CommonMetric.ROUNDS_TO_SETTLE);
        if (seconds > 0) {
            return "about " + NumberText.count(seconds) + " more seconds would settle it (--max-seconds).";
        }
        if (rounds > 0) {
            return "runs of about " + NumberText.count(rounds) + " rounds would settle it (--rounds).";
        }
        if (row.metric(CompareMetric.LAUNCHES) < SequentialTest.QUICK_LOOK - 1) {
            return "so few rounds decide nothing; allow more time (--max-seconds).";
        }
        return "the change lies so near the threshold that hours would not settle it; try another --threshold.";
    }
}
