package pagedyno.bench.chunk;

import pagedyno.harness.result.Metric;

/** The metrics that only {@code chunk} rows have. */
public enum ChunkMetric implements Metric {
    GIGABYTES_PER_SECOND,
    CHUNKS,
    MEAN_CHUNK_BYTES,
    P10_CHUNK_BYTES,
    MEDIAN_CHUNK_BYTES,
    P90_CHUNK_BYTES,
    MAX_CHUNK_BYTES,
    DEDUPLICATED_PERCENT
}
