package pagedyno.bench.buffer;

import pagedyno.harness.result.Metric;

/** The metrics that only {@code buffer} rows have. */
public enum BufferMetric implements Metric {
    BUFFERS,
    BUFFERS_PER_DROP,
    DROPS_PER_PASS,
    ADDED_NANOS,
    SCALED_SECONDS_FOR_1000,
    SECONDS_FOR_1000
}
