package pagedyno.bench.codec;

import pagedyno.harness.result.Metric;

/** The metrics that only {@code codec} rows have. */
public enum CodecMetric implements Metric {
    PAGES,
    REFUSED_PAGES,
    REFUSED_PERCENT,
    IDENTICAL_PERCENT
}
