package pagedyno.harness;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Metric;
import pagedyno.harness.result.RowBuilder;
import pagedyno.harness.result.Sizes;

/** What counting found: exact figures for each implementation, and the sample that timing will use. */
public final class Counts {
    private final Map<String, Map<Metric, Number>> metrics = new HashMap<>();
    private final Map<String, Map<String, Sizes>> kinds = new HashMap<>();
    private final Map<Metric, Number> sharedMetrics = new LinkedHashMap<>();

    private final List<String> notes = new ArrayList<>();
    private final List<String> timingNotes = new ArrayList<>();
    private final CRC32C digest = new CRC32C();
    private List<? extends Serializable> sample = List.of();

    public void put(String impl, Metric metric, Number value) {
        metrics.computeIfAbsent(impl, _ -> new LinkedHashMap<>()).put(metric, value);
    }

    public void putForAll(Metric metric, Number value) {
        sharedMetrics.put(metric, value);
    }

    public void putKinds(String impl, Map<String, Sizes> sizes) {
        kinds.put(impl, sizes);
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
    public void digest(byte[] input) {
        digest.update(input);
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

    long digest() {
        return digest.getValue();
    }

    public RowBuilder row(Case key) {
        RowBuilder row = new RowBuilder(key).kinds(kinds.getOrDefault(key.impl(), Map.of()));
        metrics.getOrDefault(key.impl(), Map.of()).forEach(row::metric);
        sharedMetrics.forEach(row::metric);
        return row;
    }
}
