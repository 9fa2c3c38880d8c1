package pagedyno.harness.compare;

import pagedyno.harness.result.Metric;

/** The metrics that only {@code compare} rows have. */
public enum CompareMetric implements Metric {
    NANOS_PER_OP_A,
    NANOS_PER_OP_B,
    CPU_SPEEDUP,
    CPU_NANOS_PER_OP_A,
    CPU_NANOS_PER_OP_B,
    SIZE_CHANGE_PERCENT,
    ALLOCATED_BYTES_PER_OP_B,
    ALLOCATED_BYTES_PER_OP_A,
    LAUNCHES,
    MORE_SECONDS_TO_SETTLE,
    OUTPUT_BYTES_A,
    OUTPUT_BYTES_B,
    SAME_BYTES
}
