package pagedyno.postgres.live;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.Map;
import pagedyno.harness.host.ProcessCpu;

/**
 * One variant, run once.
 *
 * @param operations the transactions, rows or relations that it dealt with
 * @param figures each gets a mean and an interval over the rounds
 */
record Trial(long operations, Map<LiveMetric, Double> figures) {

    static Trial of(long operations, double seconds, double cpuSeconds, long walBytes) {
        Trial trial = new Trial(operations, new LinkedHashMap<>());
        return trial.with(LiveMetric.WAL_BYTES, (double) walBytes)
                .with(LiveMetric.WAL_BYTES_PER_OP, (double) walBytes / (double) operations)
                .with(LiveMetric.SECONDS, seconds)
                .with(LiveMetric.TPS, (double) operations / seconds)
                .with(LiveMetric.LATENCY_MILLIS, 1e3 * seconds / (double) operations)
                // Less than a tick reads as none, of which there is no ratio.
                .with(LiveMetric.SERVER_CPU_SECONDS, Math.max(cpuSeconds, ProcessCpu.TICK / 2));
    }

    Trial with(LiveMetric name, double value) {
        figures.put(name, value);
        return this;
    }

    double figure(LiveMetric name) {
        return requireNonNull(figures.get(name), name.name());
    }

    double nanosPerOp(LiveMetric seconds) {
        return 1e9 * figure(seconds) / (double) operations;
    }
}
