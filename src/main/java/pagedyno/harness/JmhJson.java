package pagedyno.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.AverageTimeResult;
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
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Json;
import pagedyno.harness.turns.Entrant;
import pagedyno.harness.turns.Rounds;
import pagedyno.harness.turns.Timing;

/** Rows in JMH's own result format, for its viewers and trackers: an entry a row, and an iteration a fork. */
final class JmhJson {
    /** JMH takes a time and a count, where we have their quotient. */
    private static final long CALLS = 1_000_000;

    private JmhJson() {}

    static String of(Suite suite, List<Entrant> entrants, Rounds rounds, int millisEachRow) {
        ByteArrayOutputStream json = new ByteArrayOutputStream();
        List<RunResult> results = entrants.stream()
                .map(entrant -> result(parameters(suite, entrant, rounds, millisEachRow), rounds.of(entrant)))
                .toList();
        ResultFormatFactory.getInstance(ResultFormatType.JSON, new PrintStream(json, true, UTF_8))
                .writeOut(results);
        return Json.MAPPER.readTree(json.toByteArray()) + "\n";
    }

    private static BenchmarkParams parameters(Suite suite, Entrant entrant, Rounds rounds, int millisEachRow) {
        return parameters(
                suite.benchmark().getClass().getName() + "." + entrant.key().op(),
                values(entrant.key()),
                rounds.of(entrant).size(),
                millisEachRow,
                rounds.jvmArguments(entrant));
    }

    /** What the {@code @Param} fields of a row hold. */
    static Map<String, String> values(Case key) {
        Map<String, String> values = new HashMap<>(key.params());
        values.putAll(Map.of("impl", key.impl(), "workload", key.workload()));
        return values;
    }

    static BenchmarkParams parameters(
            String method, Map<String, String> named, int forks, int millis, List<String> jvmArguments) {
        WorkloadParams values = new WorkloadParams();
        named.forEach((name, value) -> values.put(name, value, 0));
        return new BenchmarkParams(
                method,
                method,
                false,
                1,
                new int[] {1},
                List.of(),
                forks,
                0,
                new IterationParams(IterationType.WARMUP, 0, TimeValue.NONE, 1),
                new IterationParams(IterationType.MEASUREMENT, 1, TimeValue.milliseconds(millis), 1),
                Mode.AverageTime,
                values,
                TimeUnit.NANOSECONDS,
                1,
                "java",
                jvmArguments,
                System.getProperty("java.version"),
                System.getProperty("java.vm.name"),
                System.getProperty("java.vm.version"),
                Version.getPlainVersion(),
                TimeValue.days(1));
    }

    /** Scores are for one call of the method, as JMH's own are. */
    private static RunResult result(BenchmarkParams row, List<Timing> forks) {
        List<BenchmarkResult> results = new ArrayList<>();
        for (Timing fork : forks) {
            IterationResult iteration = new IterationResult(row, row.getMeasurement(), null);
            iteration.addResult(new AverageTimeResult(
                    ResultRole.PRIMARY,
                    row.getBenchmark(),
                    CALLS,
                    Math.round(CALLS * fork.wallNanos() * fork.operationsPerStep()),
                    TimeUnit.NANOSECONDS));
            iteration.addResult(new ScalarResult(
                    "cpu.time", fork.cpuNanos() * fork.operationsPerStep(), "ns/op", AggregationPolicy.AVG));
            iteration.addResult(new ScalarResult("cpu.process", fork.processCpuPercent(), "%", AggregationPolicy.AVG));
            iteration.addResult(new ScalarResult(
                    "gc.alloc.rate.norm",
                    fork.allocatedBytes() * fork.operationsPerStep(),
                    "B/op",
                    AggregationPolicy.AVG));
            results.add(new BenchmarkResult(row, List.of(iteration)));
        }
        return new RunResult(row, results);
    }
}
