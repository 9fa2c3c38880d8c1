package pagedyno.harness.suite.row;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.stream.Collectors.toMap;

import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.Control;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.infra.ThreadParams;
import org.openjdk.jmh.results.BenchmarkTaskResult;
import org.openjdk.jmh.runner.BenchmarkList;
import org.openjdk.jmh.runner.BenchmarkListEntry;
import org.openjdk.jmh.runner.InfraControl;
import org.openjdk.jmh.runner.IterationType;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;
import pagedyno.harness.guest.Declared;
import pagedyno.harness.guest.Declared.Phase;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.JmhJson;
import pagedyno.harness.suite.Suite;

/**
 * Runs one row in the code that JMH has generated for its method, a batch of calls at a time and on this thread. So
 * JMH sets the parameters, runs the fixtures and consumes the results. A batch is an iteration to it.
 */
public final class JmhStub {
    private static final Map<String, BenchmarkListEntry> LISTED = BenchmarkList.defaultList()
            .getAll(OutputFormatFactory.createFormatInstance(System.err, VerboseMode.SILENT), List.of())
            .stream()
            .collect(toMap(BenchmarkListEntry::getUsername, entry -> entry, (first, _) -> first));

    private final BenchmarkParams benchmark;
    private final Object generated;
    private final Method batch;
    private final RowBenchmark<?> row;

    /** Opens and verifies the row. */
    public JmhStub(Suite suite, Case key, List<?> sample, List<Optional<byte[]>> knownOutputs) {
        Class<?> type = suite.benchmark().getClass();
        BenchmarkListEntry entry = requireNonNull(LISTED.get(type.getName() + "." + key.op()), key.op());
        Map<String, String> values = new HashMap<>();
        entry.getParams().orElse(Map.of()).forEach((name, given) -> values.put(name, given.length > 0 ? given[0] : ""));
        values.putAll(values(key));
        benchmark = new JmhJson.Entry(declared(suite, key, 0), values, List.of(), List.of()).parameters();
        String target = entry.cloneWith(Mode.SingleShotTime).generatedTarget();
        int dot = target.lastIndexOf('.');
        try {
            generated = Class.forName(target.substring(0, dot), true, type.getClassLoader())
                    .getConstructor()
                    .newInstance();
            batch = generated.getClass().getMethod(target.substring(dot + 1), InfraControl.class, ThreadParams.class);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
        row = RowBenchmark.openedBy(() -> iteration(0, true, false), key, sample, knownOutputs);
    }

    /** What the {@code @Param} fields of a row hold. */
    public static Map<String, String> values(Case key) {
        return key.withParam("impl", key.impl())
                .withParam("workload", key.workload())
                .params();
    }

    /** A row as JMH would describe it, had it been measured for so long. */
    public static Declared declared(Suite suite, Case key, int millis) {
        String name = suite.benchmark().getClass().getName() + "." + key.op();
        Phase none = new Phase(0, 0, 1);
        Phase one = new Phase(1, millis * 1_000_000L, 1);
        return new Declared(
                name, Mode.AverageTime, NANOSECONDS, Map.of(), none, one, 1, List.of(), 1, null, List.of(), 0, false);
    }

    public RowBenchmark<?> row() {
        return row;
    }

    /** Makes some calls, from a place of the pass on. Returns their nanoseconds by the wall clock, without the fixtures. */
    public long run(int from, int calls) {
        row.goTo(from);
        try {
            return iteration(calls, false, false);
        } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
            throw row.failure(e);
        }
    }

    /** Ends the trial, which verifies the row again. */
    public void end() {
        row.goTo(row.place());
        var _ = iteration(0, false, true);
    }

    private long iteration(int calls, boolean first, boolean last) {
        InfraControl control = new InfraControl(
                benchmark,
                new IterationParams(IterationType.MEASUREMENT, 1, TimeValue.NONE, calls),
                new CountDownLatch(1),
                new CountDownLatch(1),
                first,
                last,
                false,
                new Control());
        BenchmarkTaskResult result =
                (BenchmarkTaskResult) requireNonNull(JmhCalls.call(batch, generated, control, JmhCalls.ONE_THREAD));
        return (long) result.getResults().iterator().next().getScore();
    }
}
