package pagedyno.harness.result;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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
import pagedyno.harness.guest.TurnProfiler.Score;

/** Results in JMH's own format, for its viewers and trackers. */
public final class JmhJson {
    public static final String ALLOCATION = "gc.alloc.rate.norm";
    public static final String CPU_TIME = "cpu.time";
    public static final String PROCESS_CPU = "cpu.process";
    /** The unit of a counter that JMH adds up over the iterations. */
    public static final String EVENTS = "#";

    /** A benchmark with the values of its parameters and the flags of its forks, and its results by fork, iteration and label. */
    public record Entry(
            Declared benchmark,
            Map<String, String> params,
            List<String> jvmArguments,
            List<List<Map<String, Score>>> forks) {
        public BenchmarkParams parameters() {
            WorkloadParams values = new WorkloadParams();
            params.forEach((name, value) -> values.put(name, value, 0));
            return new BenchmarkParams(
                    benchmark.name(),
                    benchmark.name(),
                    false,
                    benchmark.threads(),
                    new int[] {1},
                    benchmark.methods(),
                    forks.size(),
                    0,
                    iterations(IterationType.WARMUP, benchmark.warmup()),
                    iterations(IterationType.MEASUREMENT, benchmark.measurement()),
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
    }

    private JmhJson() {}

    public static String of(List<Entry> entries) {
        ByteArrayOutputStream json = new ByteArrayOutputStream();
        ResultFormatFactory.getInstance(ResultFormatType.JSON, new PrintStream(json, true, UTF_8))
                .writeOut(entries.stream().map(JmhJson::result).toList());
        return Json.MAPPER.readTree(json.toByteArray()) + "\n";
    }

    private static IterationParams iterations(IterationType type, Phase phase) {
        TimeValue time = phase.nanos() == 0 ? TimeValue.NONE : TimeValue.milliseconds(phase.nanos() / 1_000_000);
        return new IterationParams(type, phase.count(), time, phase.batchSize());
    }

    private static RunResult result(Entry entry) {
        BenchmarkParams row = entry.parameters();
        List<BenchmarkResult> forks = new ArrayList<>();
        for (List<Map<String, Score>> fork : entry.forks) {
            forks.add(new BenchmarkResult(
                    row, fork.stream().map(scores -> iteration(row, scores)).toList()));
        }
        return new RunResult(row, forks);
    }

    private static IterationResult iteration(BenchmarkParams row, Map<String, Score> scores) {
        IterationResult iteration = new IterationResult(row, row.getMeasurement(), null);
        scores.forEach((label, score) -> iteration.addResult(result(label, score)));
        return iteration;
    }

    private static ScalarResult result(String label, Score score) {
        AggregationPolicy policy = score.unit().equals(EVENTS) ? AggregationPolicy.SUM : AggregationPolicy.AVG;
        return new ScalarResult(label, score.value(), score.unit(), policy) {
            private static final long serialVersionUID = 1L;

            @Override
            public ResultRole getRole() {
                return label.equals(TurnProfiler.PRIMARY) ? ResultRole.PRIMARY : ResultRole.SECONDARY;
            }
        };
    }
}
