package pagedyno.harness.jars;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Mode;
import pagedyno.harness.guest.Declared;
import pagedyno.harness.guest.Declared.Phase;

/** How long a benchmark warms up and is measured: as the user says in seconds, or else as it declares. */
public record Phases(
        @Nullable Double warmupSeconds, @Nullable Double measureSeconds) {
    private static final int USUAL_ITERATIONS = 5;
    private static final long SECOND = 1_000_000_000;

    Phase warmup(Declared benchmark) {
        return phase(benchmark, benchmark.warmup(), warmupSeconds, 0);
    }

    Phase measurement(Declared benchmark) {
        return phase(benchmark, benchmark.measurement(), measureSeconds, 1);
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
        return new Phase(
                hasCount ? declared.count() : USUAL_ITERATIONS,
                declared.nanos() == Phase.UNDECLARED ? SECOND : declared.nanos(),
                declared.batchSize());
    }

    /** Whether we, and neither the benchmark nor the user, chose how long both of its phases last. */
    boolean areOurs(Declared benchmark) {
        return isOurs(benchmark.warmup(), warmupSeconds) && isOurs(benchmark.measurement(), measureSeconds);
    }

    private static boolean isOurs(Phase declared, @Nullable Double seconds) {
        return seconds == null && (declared.count() == Phase.UNDECLARED || declared.nanos() == Phase.UNDECLARED);
    }

    /** What a heading says of the times that these benchmarks did not declare. */
    public List<String> sentences(Collection<JarBenchmark> benchmarks) {
        List<String> sentences = new ArrayList<>();
        if (warmupSeconds != null) {
            sentences.add("The warm-up was set to " + plain(warmupSeconds) + " s.");
        }
        if (measureSeconds != null) {
            sentences.add("The measurement was set to " + plain(measureSeconds) + " s.");
        }
        if (benchmarks.stream()
                .filter(one -> !one.isSingleShot())
                .map(JarBenchmark::declared)
                .anyMatch(one -> isOurs(one.warmup(), warmupSeconds) || isOurs(one.measurement(), measureSeconds))) {
            sentences.add("Where a benchmark declares no times, each phase has five iterations of a second.");
        }
        return sentences;
    }

    private static String plain(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
}
