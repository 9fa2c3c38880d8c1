package pagedyno.harness.result;

/** The metrics that rows of several commands have. */
public enum CommonMetric implements Metric {
    INPUT_BYTES,
    OUTPUT_BYTES,
    SIZE_RATIO,
    INPUT_DIGEST,
    OUTPUT_DIGEST,
    UNVERIFIED,
    OTHER_THREADS_PERCENT,
    MEGABYTES_PER_SECOND,
    OPERATIONS_PER_SECOND,
    CPU_PERCENT,
    ALLOCATED_BYTES_PER_OP,
    ROUNDS_TO_SETTLE,
    UNSETTLED,
    PROFILE_SAMPLES,
    BOUNDS_CHECK_PERCENT,
    SPILL_PERCENT,
    SAFEPOINT_PERCENT
}
