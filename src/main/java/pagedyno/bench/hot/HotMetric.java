package pagedyno.bench.hot;

import pagedyno.harness.result.Metric;
import pagedyno.hot.Activity;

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
    INDEX_PAGES_BEFORE,
    VACUUMED_POINTERS,
    VACUUM_WAL_BYTES,
    SEARCH_PERCENT,
    PRUNE_PERCENT,
    HEAP_PERCENT,
    INDEX_PERCENT,
    WAL_PERCENT,
    VACUUM_PERCENT;

    static HotMetric of(Activity.Part part) {
        return valueOf(part.name() + "_PERCENT");
    }
}
