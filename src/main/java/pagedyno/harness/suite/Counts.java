package pagedyno.harness.suite;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.CommonMetric;
import pagedyno.harness.result.Metric;
import pagedyno.harness.result.Part;
import pagedyno.harness.result.RowBuilder;
import pagedyno.harness.result.Sizes;

/** What counting found: exact figures for each implementation, and the sample that timing will use. */
@SuppressWarnings("serial") // The collections are the JDK's, which are serializable.
public final class Counts implements Serializable {
    private final Map<String, Map<String, Number>> metrics = new HashMap<>();
    private final Map<String, Map<Part, Sizes>> parts = new HashMap<>();
    private final Map<String, Number> sharedMetrics = new LinkedHashMap<>();
    private final Map<String, @Nullable String> paths = new HashMap<>();
    private final List<String> notes = new ArrayList<>();
    private final List<String> timingNotes = new ArrayList<>();
    private final transient CRC32C input = new CRC32C();
    private long digest;
    private List<? extends Serializable> sample = List.of();

    public void put(String impl, Metric metric, Number value) {
        metrics.computeIfAbsent(impl, _ -> new LinkedHashMap<>()).put(metric.key(), value);
    }

    public void putForAll(Metric metric, Number value) {
        sharedMetrics.put(metric.key(), value);
    }

    public void putParts(String impl, Map<Part, Sizes> sizes) {
        parts.put(impl, sizes);
    }

    public void note(String sentence) {
        notes.add(sentence);
    }

    /** For what matters only where the data is timed. */
    public void noteOnTiming(String sentence) {
        timingNotes.add(sentence);
    }

    public List<String> timingNotes() {
        return timingNotes;
    }

    /** Adds input to the digest by which two runs can tell that they saw the same data. */
    public void digest(byte[] bytes) {
        input.update(bytes);
        digest = input.getValue();
    }

    public void setSample(List<? extends Serializable> items) {
        sample = items;
    }

    public List<?> sample() {
        return sample;
    }

    public List<String> notes() {
        return notes;
    }

    public long digest() {
        return digest;
    }

    public void putPath(String impl, @Nullable String path) {
        paths.put(impl, path);
    }

    public RowBuilder row(Case key) {
        return new RowBuilder(key)
                .path(paths.get(key.impl()))
                .parts(parts.getOrDefault(key.impl(), Map.of()))
                .metrics(metrics.getOrDefault(key.impl(), Map.of()))
                .metrics(sharedMetrics)
                .metric(CommonMetric.INPUT_DIGEST, digest);
    }
}
