package pagedyno.postgres.live;

import java.util.List;
import java.util.Map;
import pagedyno.harness.result.Case;

/** One variant on one build, and what its rounds have measured. */
record Variant(Case key, Build build, Map<String, String> settings, List<Trial> trials) {
    static final String BUILD = "build";

    /** Such as "lz4", or "lz4 B" where there are two builds. */
    String label() {
        return (key.impl() + " " + key.params().getOrDefault(BUILD, "")).strip();
    }

    List<Double> series(LiveMetric figure) {
        return trials.stream().map(trial -> trial.figure(figure)).toList();
    }

    List<Double> nanosPerOp(LiveMetric figure) {
        return trials.stream().map(trial -> trial.nanosPerOp(figure)).toList();
    }
}
