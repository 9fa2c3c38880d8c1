package pagedyno.bench;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.results.RunResult;
import pagedyno.result.Case;
import pagedyno.result.Intervals;
import pagedyno.result.RowBuilder;

/** Times cases in rounds. A round runs each case once, in a fork of its own, in shuffled order. */
public final class Rounds {
    private final Map<Case, List<RunResult>> results = new LinkedHashMap<>();

    /** With {@code fixedRounds} at 0, the effort decides how many there are. */
    public Rounds(Map<Case, Path> samples, Effort effort, int fixedRounds, Progress progress) {
        if (samples.isEmpty()) {
            return;
        }
        samples.keySet().forEach(key -> results.put(key, new ArrayList<>()));
        effort.schedule(fixedRounds)
                .run(
                        samples.keySet(),
                        key -> forksOf(key)
                                .add(Forks.run(
                                        key,
                                        Forks.options(key, requireNonNull(samples.get(key)), effort)
                                                .addProfiler(CpuProfiler.class))),
                        "timing " + samples.keySet().iterator().next().suite(),
                        progress);
    }

    /** Puts a case's times into its row, or nulls where it was not timed. */
    public void fill(Case key, @Nullable String peer, RowBuilder row) {
        double wall = Double.NaN;
        if (results.containsKey(key)) {
            row.times(series(key, CpuProfiler.WALL), series(key, CpuProfiler.CPU));
            wall = Intervals.geometricMean(series(key, CpuProfiler.WALL)).value();
            if (peer != null && results.containsKey(key.withImpl(peer))) {
                List<Double> peerCpu = series(key.withImpl(peer), CpuProfiler.CPU);
                row.speedup(peer, Intervals.pairedRatio(peerCpu, series(key, CpuProfiler.CPU), Intervals.ALPHA));
            }
        }
        double bytes = mean(key, CpuProfiler.INPUT);
        row.metric("megabytesPerSecond", bytes > 0 ? 1e3 * bytes / wall : Double.NaN)
                .metric("operationsPerSecond", 1e9 / wall)
                .metric("cpuPercent", mean(key, CpuProfiler.SHARE))
                .metric("allocatedBytesPerOp", mean(key, CpuProfiler.ALLOCATED));
    }

    public String jmhJson() {
        return Forks.json(results.values().stream().flatMap(List::stream).toList());
    }

    private double mean(Case key, String label) {
        return series(key, label).stream().mapToDouble(v -> v).average().orElse(Double.NaN);
    }

    private List<Double> series(Case key, String label) {
        return forksOf(key).stream()
                .map(fork -> requireNonNull(fork.getSecondaryResults().get(label), label)
                        .getScore())
                .toList();
    }

    private List<RunResult> forksOf(Case key) {
        return results.getOrDefault(key, List.of());
    }
}
