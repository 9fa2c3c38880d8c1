package pagedyno.postgres.advice.answer;

import pagedyno.harness.result.Metric;

/** The metrics that only {@code wal} rows have. */
public enum WalMetric implements Metric {
    IMAGE_BYTES,
    RECORD_BYTES,
    WAL_BYTES,
    WAL_BYTES_MARGIN,
    PADDING_BYTES,
    SAVING_PERCENT,
    CORES,
    SAVED_BYTES,
    REBUILT_UPDATES
}
