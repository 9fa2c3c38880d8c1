package pagedyno.harness.jars;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Mode;
import pagedyno.harness.guest.Declared;
import pagedyno.harness.guest.Declared.Phase;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.NumberText;

/** How long a benchmark warms up and is measured: as the user says in seconds, or else as it declares. */
public record Phases(
        @Nullable Double warmupSeconds, @Nullable Double measureSeconds) {
    private static final int USUAL_ITERATIONS = 5;
    private static final long SECOND = 1_000_000_000;

    JarBenchmark appliedTo(JmhJar jar, Case key, Declared one) {
        Declared timed =
                one.with(phase(one, one.warmup(), warmupSeconds, 0), phase(one, one.measurement(), measureSeconds, 1));
        return new JarBenchmark(
                jar, key, timed, ours(one.warmup(), warmupSeconds) + ours(one.measurement(), measureSeconds));
    }

    /** A single shot has no length, and keeps JMH's own count. */
    private static Phase phase(Declared benchmark, Phase declared, @Nullable Double seconds, int usualShots) {
        boolean hasCount = declared.count() != Phase.UNDECLARED;
        if (benchmark.mode() == Mode.SingleShotTime) {
            return new Phase(hasCount ? declared.count() : usualShots, 0, declared.batchSize());
        }
        if (seconds != null) {
            int count = (int) Math.ceil(seconds);
            return new Phase(count, count == 0 ? SECOND : Math.round(seconds / count * SECOND), declared.batchSize());
        }
        long nanos = declared.nanos() == Phase.UNDECLARED ? SECOND : declared.nanos();
        return new Phase(hasCount ? declared.count() : USUAL_ITERATIONS, nanos, declared.batchSize());
    }

    private static int ours(Phase declared, @Nullable Double seconds) {
        return seconds == null && (declared.count() == Phase.UNDECLARED || declared.nanos() == Phase.UNDECLARED)
                ? 1
                : 0;
    }

    /** What a heading says of the times that these benchmarks did not declare. */
    public List<String> sentences(Collection<JarBenchmark> benchmarks) {
        List<String> sentences = new ArrayList<>();
        if (warmupSeconds != null) {
            sentences.add("The warm-up was set to " + NumberText.plain(warmupSeconds) + " s.");
        }
        if (measureSeconds != null) {
            sentences.add("The measurement was set to " + NumberText.plain(measureSeconds) + " s.");
        }
        if (benchmarks.stream().anyMatch(one -> !one.isSingleShot() && one.ourPhases() > 0)) {
            sentences.add("Where a benchmark declares no times, each phase has five iterations of a second.");
        }
        return sentences;
    }
}
