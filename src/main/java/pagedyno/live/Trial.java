package pagedyno.live;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.Map;

/**
 * One variant, run once.
 *
 * @param operations the transactions, rows or relations that it dealt with
 * @param figures each gets a mean and an interval over the rounds
 */
record Trial(long operations, Map<String, Double> figures) {
    static final String SECONDS = "seconds";
    static final String CPU = "serverCpuSeconds";
    static final String WAL = "walBytes";

    static Trial of(long operations, long transactions, double seconds, double cpuSeconds, long walBytes) {
        Trial trial = new Trial(operations, new LinkedHashMap<>());
        return trial.with(WAL, (double) walBytes)
                .with("walBytesPerOp", (double) walBytes / (double) operations)
                .with(SECONDS, seconds)
                .with("tps", (double) transactions / seconds)
                .with("latencyMillis", 1e3 * seconds / (double) transactions)
                // Less than a tick reads as none, of which there is no ratio.
                .with(CPU, Math.max(cpuSeconds, ProcessCpu.TICK / 2));
    }

    Trial with(String name, double value) {
        figures.put(name, value);
        return this;
    }

    double figure(String name) {
        return requireNonNull(figures.get(name), name);
    }

    double nanosPerOp(String seconds) {
        return 1e9 * figure(seconds) / (double) operations;
    }
}
