package pagedyno.harness.result;

import java.util.ArrayList;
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
    private @Nullable String path;
    private @Nullable Estimate nanos;
    private final List<Speedup> speedups = new ArrayList<>();
    private List<HotLine> hotLines = List.of();
    private @Nullable Verdict verdict;
    private @Nullable String notCompared;
    private @Nullable String profile;
    private @Nullable JarFigures jmh;
    private final Map<Part, Sizes> parts = new LinkedHashMap<>();
    private List<Double> forkCpuNanos = List.of();

    public RowBuilder(Case key) {
        this.key = key;
    }

    public RowBuilder binding(@Nullable Binding value) {
        binding = value;
        return this;
    }

    public RowBuilder path(@Nullable String value) {
        path = value;
        return this;
    }

    /** NaN and infinities become null. */
    public RowBuilder metric(Metric metric, @Nullable Number value) {
        metrics.put(metric.key(), value == null || !Double.isFinite(value.doubleValue()) ? null : value);
        return this;
    }

    public RowBuilder metric(Metric metric, Estimate estimate) {
        intervals.put(metric.key(), estimate);
        return metric(metric, estimate.value());
    }

    /** By their keys. */
    public RowBuilder metrics(Map<String, Number> values) {
        values.forEach((name, value) -> metrics.put(name, Double.isFinite(value.doubleValue()) ? value : null));
        return this;
    }

    public RowBuilder notCompared(String cause) {
        notCompared = cause;
        return this;
    }

    public RowBuilder parts(Map<Part, Sizes> value) {
        parts.putAll(value);
        return this;
    }

    public Map<Part, Sizes> parts() {
        return parts;
    }

    public void timePart(Part part, Estimate cpuNanos, @Nullable Speedup overPeer) {
        parts.computeIfPresent(part, (_, sizes) -> sizes.timed(cpuNanos, overPeer));
    }

    private Map<String, Sizes> partsBy(Part.By by) {
        Map<String, Sizes> named = new LinkedHashMap<>();
        parts.forEach((part, sizes) -> {
            if (part.by() == by) {
                named.put(part.name(), sizes);
            }
        });
        return named;
    }

    /** Takes the times of one operation, a value for each round. */
    public RowBuilder times(List<Double> wallNanos, List<Double> cpuNanos) {
        nanos = Intervals.geometricMean(wallNanos);
        forkCpuNanos = cpuNanos;
        return this;
    }

    /** The first call names the row's peer. */
    public RowBuilder speedup(Speedup value) {
        speedups.add(value);
        return this;
    }

    public RowBuilder verdict(Verdict value) {
        verdict = value;
        return this;
    }

    public RowBuilder profile(String link, List<HotLine> lines) {
        hotLines = lines;
        profile = link;
        return this;
    }

    public RowBuilder jmh(JarFigures figures) {
        jmh = figures;
        return this;
    }

    public Row build() {
        Estimate cpu = forkCpuNanos.isEmpty() ? null : Intervals.geometricMean(forkCpuNanos);
        return new Row(
                key.suite(),
                key.impl(),
                binding,
                path,
                key.op(),
                key.workload(),
                key.params(),
                nanos,
                cpu,
                speedups.isEmpty() ? null : speedups.getFirst(),
                speedups.stream().skip(1).toList(),
                verdict,
                notCompared,
                new LinkedHashMap<>(metrics),
                new LinkedHashMap<>(intervals),
                partsBy(Part.By.KIND),
                partsBy(Part.By.FILE),
                forkCpuNanos,
                profile,
                hotLines,
                jmh);
    }
}
