package pagedyno.harness.result;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.ResultRole;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.results.ScalarResult;
import org.openjdk.jmh.results.format.ResultFormatFactory;
import org.openjdk.jmh.results.format.ResultFormatType;
import org.openjdk.jmh.runner.IterationType;
import org.openjdk.jmh.runner.WorkloadParams;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.util.Version;
import pagedyno.harness.guest.Declared;
import pagedyno.harness.guest.Declared.Phase;
import pagedyno.harness.guest.TurnProfiler;

/** Results in JMH's own format, for its viewers and trackers. */
public final class JmhJson {
    public static final String ALLOCATION = "gc.alloc.rate.norm";
    public static final String CPU_TIME = "cpu.time";

    /** One of JMH's results. */
    public record Score(double value, String unit) {}

    /** A benchmark's results by fork, iteration and label. */
    public record Entry(BenchmarkParams parameters, List<List<Map<String, Score>>> forks) {}

    private JmhJson() {}

    public static String of(List<Entry> entries) {
        ByteArrayOutputStream json = new ByteArrayOutputStream();
        ResultFormatFactory.getInstance(ResultFormatType.JSON, new PrintStream(json, true, UTF_8))
                .writeOut(entries.stream().map(JmhJson::result).toList());
        return Json.MAPPER.readTree(json.toByteArray()) + "\n";
    }

    /** What the {@code @Param} fields of a row hold. */
    public static Map<String, String> values(Case key) {
        Map<String, String> values = new HashMap<>(key.params());
        values.putAll(Map.of("impl", key.impl(), "workload", key.workload()));
        return values;
    }

    public static BenchmarkParams parameters(
            String method, Map<String, String> named, int forks, int millis, List<String> jvmArguments) {
        Phase none = new Phase(0, 0, 1);
        Declared declared = new Declared(
                method,
                Mode.AverageTime,
                TimeUnit.NANOSECONDS,
                Map.of(),
                none,
                none,
                1,
                List.of(),
                1,
                null,
                List.of(),
                0,
                false);
        return parameters(declared, named, none, new Phase(1, millis * 1_000_000L, 1), forks, jvmArguments);
    }

    public static BenchmarkParams parameters(
            Declared benchmark,
            Map<String, String> named,
            Phase warmup,
            Phase measurement,
            int forks,
            List<String> jvmArguments) {
        WorkloadParams values = new WorkloadParams();
        named.forEach((name, value) -> values.put(name, value, 0));
        return new BenchmarkParams(
                benchmark.name(),
                benchmark.name(),
                false,
                benchmark.threads(),
                new int[] {1},
                benchmark.methods(),
                forks,
                0,
                iterations(IterationType.WARMUP, warmup),
                iterations(IterationType.MEASUREMENT, measurement),
                benchmark.mode(),
                values,
                benchmark.unit(),
                benchmark.operationsPerInvocation(),
                requireNonNullElse(benchmark.jvm(), "java"),
                jvmArguments,
                System.getProperty("java.version"),
                System.getProperty("java.vm.name"),
                System.getProperty("java.vm.version"),
                Version.getPlainVersion(),
                TimeValue.days(1));
    }

    private static IterationParams iterations(IterationType type, Phase phase) {
        TimeValue time = phase.nanos() == 0 ? TimeValue.NONE : TimeValue.milliseconds(phase.nanos() / 1_000_000);
        return new IterationParams(type, phase.count(), time, phase.batchSize());
    }

    private static RunResult result(Entry entry) {
        BenchmarkParams row = entry.parameters;
        return new RunResult(
                row,
                entry.forks.stream()
                        .map(fork -> new BenchmarkResult(
                                row,
                                fork.stream()
                                        .map(scores -> iteration(row, scores))
                                        .toList()))
                        .toList());
    }

    private static IterationResult iteration(BenchmarkParams row, Map<String, Score> scores) {
        IterationResult iteration = new IterationResult(row, row.getMeasurement(), null);
        scores.forEach((label, score) -> iteration.addResult(
                new ScalarResult(
                        label,
                        score.value,
                        score.unit,
                        score.unit.equals("#") ? AggregationPolicy.SUM : AggregationPolicy.AVG) {
                    private static final long serialVersionUID = 1L;

                    @Override
                    public ResultRole getRole() {
                        return label.equals(TurnProfiler.PRIMARY) ? ResultRole.PRIMARY : ResultRole.SECONDARY;
                    }
                }));
        return iteration;
    }
}
