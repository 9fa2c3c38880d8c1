package pagedyno.bench.hot;

import pagedyno.harness.result.Metric;

/** The metrics that only {@code hot} rows have. */
public enum HotMetric implements Metric {
    HOT_UPDATES,
    HEAP_PAGES,
    INDEX_PAGES,
    MEAN_CHAIN_LENGTH,
    LONGEST_CHAIN,
    WAL_BYTES,
    UPDATES,
    HEAP_PAGES_BEFORE,
    INDEX_PAGES_BEFORE
}
