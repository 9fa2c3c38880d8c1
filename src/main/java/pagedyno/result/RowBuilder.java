package pagedyno.result;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers a row as counting, timing and profiling each add their part. */
public final class RowBuilder {
    private final Case key;
    private final Map<String, @Nullable Number> metrics = new LinkedHashMap<>();
    private final Map<String, Estimate> intervals = new LinkedHashMap<>();
    private @Nullable Binding binding;
    private @Nullable Estimate nanos;
    private @Nullable Speedup speedup;
    private @Nullable Verdict verdict;
    private @Nullable String profile;
    private Map<String, Sizes> kinds = Map.of();
    private List<Double> forkCpuNanos = List.of();

    public RowBuilder(Case key) {
        this.key = key;
    }

    public RowBuilder binding(@Nullable Binding value) {
        binding = value;
        return this;
    }

    /** NaN and infinities become null. */
    public RowBuilder metric(String name, @Nullable Number value) {
        metrics.put(name, value == null || !Double.isFinite(value.doubleValue()) ? null : value);
        return this;
    }

    public RowBuilder metric(String name, Estimate estimate) {
        intervals.put(name, estimate);
        return metric(name, estimate.value());
    }

    public RowBuilder kinds(Map<String, Sizes> value) {
        kinds = value;
        return this;
    }

    /** Takes the times of one operation, a value for each round. */
    public RowBuilder times(List<Double> wallNanos, List<Double> cpuNanos) {
        nanos = Intervals.geometricMean(wallNanos);
        forkCpuNanos = cpuNanos;
        return this;
    }

    public RowBuilder speedup(String over, Estimate ratio) {
        speedup = Speedup.of(over, ratio);
        return this;
    }

    public RowBuilder verdict(Verdict value) {
        verdict = value;
        return this;
    }

    public RowBuilder profile(String link) {
        profile = link;
        return this;
    }

    public Row build() {
        Estimate cpu = forkCpuNanos.isEmpty() ? null : Intervals.geometricMean(forkCpuNanos);
        return new Row(
                key.suite(),
                key.impl(),
                binding,
                key.op(),
                key.workload(),
                key.params(),
                nanos,
                cpu,
                speedup,
                verdict,
                new LinkedHashMap<>(metrics),
                new LinkedHashMap<>(intervals),
                kinds,
                forkCpuNanos,
                profile);
    }
}
