package pagedyno.bench.hash;

import pagedyno.harness.result.Metric;

/** The metrics that only {@code hash} rows have. */
public enum HashMetric implements Metric {
    NANOS_PER_BYTE,
    BLOCKS,
    BUCKET_USE_PERCENT,
    MEAN_CHAIN,
    LONGEST_CHAIN
}
