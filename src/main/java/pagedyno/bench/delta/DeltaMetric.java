package pagedyno.bench.delta;

import pagedyno.harness.result.Metric;

/** The metrics that only {@code delta} rows have. */
public enum DeltaMetric implements Metric {
    REBUILT_PERCENT,
    WHOLE_RECORD_BYTES,
    RECORD_BYTES,
    PAYS_OFF_BELOW_MEGABYTES_PER_SECOND,
    UPDATES,
    WAL_BYTES_AS_IN2013,
    REFUSED_PERCENT
}
