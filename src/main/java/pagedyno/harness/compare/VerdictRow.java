package pagedyno.harness.compare;

import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import pagedyno.harness.result.CommonMetric;
import pagedyno.harness.result.Estimate;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.RowBuilder;
import pagedyno.harness.result.Settling;
import pagedyno.harness.result.Verdict;

/** Builds the row in which one thing is judged against another, whether live, stored or on a server. */
public final class VerdictRow {
    private VerdictRow() {}

    static RowBuilder judge(RowBuilder row, String baseline, Estimate speed, Verdict verdict) {
        return row.speedup(baseline, speed).verdict(verdict);
    }

    /** For a fixed number of rounds. An unsure row is told how many in all would settle it. */
    public static RowBuilder judge(
            RowBuilder row, String baseline, Estimate speed, double threshold, int rounds, double alpha) {
        return judge(row, baseline, speed, Verdict.of(speed, threshold))
                .metric(CommonMetric.ROUNDS_TO_SETTLE, Settling.repeatsToSettle(speed, rounds, alpha, threshold));
    }

    /** Says why two rows of a suite cannot be set against each other, as far as the rows themselves show it. */
    static Optional<String> problem(String labelA, Row a, String labelB, Row b) {
        double inputA = a.metric(CommonMetric.INPUT_DIGEST);
        double inputB = b.metric(CommonMetric.INPUT_DIGEST);
        if (Math.abs(inputA - inputB) > 0
                || Math.abs(a.metric(CommonMetric.INPUT_BYTES) - b.metric(CommonMetric.INPUT_BYTES)) > 0) {
            return Optional.of("the sides had different input");
        }
        return Stream.of(Map.entry(labelA, a), Map.entry(labelB, b))
                .filter(side -> side.getValue().metric(CommonMetric.UNVERIFIED) > 0)
                .map(side -> side.getKey() + " was not verified, as the native decoder of its format is unavailable")
                .findFirst();
    }

    /** Adds what each side cost and wrote, from a row of the suite for each. */
    static RowBuilder sides(RowBuilder row, Row a, Row b) {
        double digests = a.metric(CommonMetric.OUTPUT_DIGEST) - b.metric(CommonMetric.OUTPUT_DIGEST);
        return row.binding(b.binding())
                .path(b.path())
                .metric(CompareMetric.CPU_NANOS_PER_OP_A, a.cpuNanos())
                .metric(CompareMetric.CPU_NANOS_PER_OP_B, b.cpuNanos())
                .metric(CompareMetric.OUTPUT_BYTES_A, a.metrics().get(CommonMetric.OUTPUT_BYTES.key()))
                .metric(CompareMetric.OUTPUT_BYTES_B, b.metrics().get(CommonMetric.OUTPUT_BYTES.key()))
                .metric(
                        CompareMetric.SIZE_CHANGE_PERCENT,
                        100 * (b.metric(CommonMetric.OUTPUT_BYTES) / a.metric(CommonMetric.OUTPUT_BYTES) - 1))
                .metric(CompareMetric.SAME_BYTES, Double.isNaN(digests) ? null : Integer.valueOf(digests == 0 ? 1 : 0))
                .metric(CompareMetric.ALLOCATED_BYTES_PER_OP_A, a.metric(CommonMetric.ALLOCATED_BYTES_PER_OP))
                .metric(CompareMetric.ALLOCATED_BYTES_PER_OP_B, b.metric(CommonMetric.ALLOCATED_BYTES_PER_OP));
    }
}
