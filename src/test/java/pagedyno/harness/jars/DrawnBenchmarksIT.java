package pagedyno.harness.jars;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.openjdk.jmh.annotations.Mode;
import pagedyno.harness.host.Exec;
import pagedyno.harness.result.NumberText;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.Verdict;
import tools.jackson.databind.JsonNode;

/**
 * The gate against plain JMH, on benchmarks that nobody picked: seeded draws from a product of forms and changes.
 * {@code -Ddrawn.cases} and {@code -Ddrawn.seed} choose others.
 */
@Tag("long")
class DrawnBenchmarksIT {
    /** Under this ratio, plain JMH has shown more than its own noise. */
    private static final double PLAINLY_SLOWER = 0.9;

    private static final String UNDECLARED = "";

    @TempDir
    static Path folder;

    enum Change {
        NONE(""),
        MORE_WORK("Blackhole.consumeCPU(1500);"),
        A_WAIT("if (own.calls % 200 == 0) LockSupport.parkNanos(1_000_000);"),
        SLOW_LATER("if (own.calls > LATER) Blackhole.consumeCPU(5000);"),
        STATE_THAT_GROWS("for (int i = 0; i < own.sinceFixture / 16; i++) own.sum += own.sum * i + 1;"),
        A_LEAK("own.kept.add(new byte[2048]);");

        final String code;

        Change(String code) {
            this.code = code;
        }
    }

    /** {@code later} is a count of calls that a thread reaches late in the warm-up. */
    record Times(String warmup, String measurement, int later) {}

    record Drawn(Mode mode, String fixture, String threads, int batch, Times times, Change change) {
        static Drawn from(Random random, Change change) {
            return new Drawn(
                    pick(
                            random,
                            Mode.Throughput,
                            Mode.Throughput,
                            Mode.AverageTime,
                            Mode.SampleTime,
                            Mode.SingleShotTime),
                    pick(random, "Trial", "Trial", "Iteration", "Invocation"),
                    pick(random, "", "", "@Threads(2)", "@Group(\"pair\")"),
                    pick(random, 1, 1, 20),
                    pick(
                            random,
                            new Times(UNDECLARED, UNDECLARED, 400_000),
                            new Times(millis(3, 400), millis(2, 400), 80_000),
                            new Times(millis(3, 400), millis(2, 400), 80_000),
                            new Times(millis(1, 1000), millis(3, 250), 70_000),
                            new Times(millis(4, 200), millis(1, 1000), 60_000),
                            new Times(millis(0, 100), millis(4, 300), 30_000)),
                    change);
        }

        private static String millis(int iterations, int each) {
            return "iterations = %d, time = %d, timeUnit = TimeUnit.MILLISECONDS, ".formatted(iterations, each);
        }

        @SafeVarargs
        private static <T> T pick(Random random, T... choices) {
            return choices[random.nextInt(choices.length)];
        }

        /** A single shot needs a long batch to meet any of the changes. */
        String source() {
            int size = mode == Mode.SingleShotTime ? 1000 * batch : batch;
            return """
                    @BenchmarkMode(Mode.%s) @Fork(jvmArgs = {"-Xmx128m", "-XX:+ExitOnOutOfMemoryError"})
                    @Warmup(%s batchSize = %d) @Measurement(%s batchSize = %d)
                    public class Work {
                        static final int LATER = %d;
                        @State(Scope.Thread) public static class Own {
                            final List<byte[]> kept = new ArrayList<>();
                            long calls, sinceFixture, sum;
                            @Setup(Level.%s) public void reset() { sinceFixture = 0; }
                        }
                        @Benchmark %s public long run(Own own) {
                            own.calls++;
                            own.sinceFixture++;
                            Blackhole.consumeCPU(5000);
                    NEW     %s
                            return own.sum;
                        }
                        %s
                    }
                    """.formatted(
                            mode,
                            times.warmup,
                            size,
                            times.measurement,
                            size,
                            times.later,
                            fixture,
                            threads,
                            change.code,
                            threads.startsWith("@Group")
                                    ? "@Benchmark " + threads + " public void other() { Blackhole.consumeCPU(100); }"
                                    : "");
        }
    }

    @BeforeAll
    static void fetchJmh() {
        var _ = new Benchmarks(folder).withJmh("1.37");
    }

    static Stream<Drawn> cases() {
        Random random = new Random(Long.getLong("drawn.seed", 1));
        return IntStream.range(0, Integer.getInteger("drawn.cases", 3))
                .mapToObj(number -> Drawn.from(random, Change.values()[number % Change.values().length]));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void theGateClearsNothingThatJmhShowsToBeSlowerAndCallsTheSameCodeNoSlower(Drawn drawn) throws IOException {
        Benchmarks project = new Benchmarks(folder);
        project.build(drawn.source());
        boolean isUndeclared = drawn.times.warmup.equals(UNDECLARED) && drawn.mode != Mode.SingleShotTime;
        String times = isUndeclared ? "-wi 5 -w 1 -i 5 -r 1" : "";

        Exec gate = project.compare("--fail-unless-within 5 --max-seconds " + (isUndeclared ? 50 : 16));
        List<Row> rows = project.stored().rows();
        Map<String, Double> ratios = byJmh(project, drawn, times + " -f 1");
        assertThat(rows).as(gate.output()).extracting(Row::op).containsExactlyInAnyOrderElementsOf(ratios.keySet());
        if (drawn.change != Change.NONE && disagree(rows, ratios)) {
            // One fork of JMH may just have been unlucky.
            ratios = byJmh(project, drawn, times + " -f 5");
        }
        for (Row row : rows) {
            double byJmh = ratios.get(row.op());
            assertThat(row.wasCompared() || drawn.change == Change.A_LEAK)
                    .as(gate.output())
                    .isTrue();
            System.out.println(drawn + " " + row.op() + ": JMH " + NumberText.figure(byJmh) + ", the gate "
                    + (row.wasCompared() ? NumberText.ratio(row.speedup()) : row.notCompared()) + ", status "
                    + gate.status());
            if (drawn.change == Change.NONE) {
                assertThat(row.verdict()).as(gate.output()).isNotNull().isNotEqualTo(Verdict.SLOWER);
                assertThat(gate.output()).doesNotContain("too slow  ");
            } else if (byJmh < PLAINLY_SLOWER) {
                assertThat(gate.status()).as(gate.output()).isEqualTo(3);
                assertThat(isCleared(row)).as(gate.output()).isFalse();
            }
        }
    }

    private static boolean isCleared(Row row) {
        return row.wasCompared() && row.speedup().low() >= 1 / 1.05;
    }

    private static boolean disagree(List<Row> rows, Map<String, Double> ratios) {
        return rows.stream().anyMatch(row -> isCleared(row) && ratios.get(row.op()) < PLAINLY_SLOWER);
    }

    /** The speed of the new side over the old one, by row. It is 0 where the new one failed. */
    private static Map<String, Double> byJmh(Benchmarks project, Drawn drawn, String flags) {
        Map<String, Double> ratios = speeds(project.plainJmh("old", flags), drawn);
        Map<String, Double> changed = speeds(project.plainJmh("new", flags), drawn);
        ratios.replaceAll((op, old) -> changed.getOrDefault(op, 0.0) / old);
        return ratios;
    }

    /** Operations in a unit of time, by our name for each result. */
    private static Map<String, Double> speeds(JsonNode results, Drawn drawn) {
        Map<String, Double> speeds = new TreeMap<>();
        for (JsonNode result : results) {
            String op = result.get("benchmark").asString().replace("acme.", "");
            speeds.put(op, result.at("/primaryMetric/score").asDouble());
            if (drawn.threads.startsWith("@Group")) {
                Stream.of("run", "other")
                        .forEach(method -> speeds.put(
                                op + ":" + method,
                                result.at("/secondaryMetrics/" + method + "/score")
                                        .asDouble()));
            }
        }
        speeds.replaceAll((_, score) -> drawn.mode == Mode.Throughput ? score : 1 / score);
        return speeds;
    }
}
