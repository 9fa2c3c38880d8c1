package pagedyno.harness;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.BenchmarkParams;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.host.Progress;
import pagedyno.harness.host.Watchdog;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Failure;

/**
 * The base of the benchmark classes. An instance is one row: one method, with one value of each {@code @Param}. JMH opens
 * it through {@link #setUp}, and the tables through {@link #openRow}. Its outputs are checked before and after timing.
 *
 * @param <T> what the suite's sample is a list of
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Fork(
        value = 3,
        jvmArgsPrepend = {Jvms.VECTORS, Jvms.NATIVE_ACCESS, Jvms.UNSAFE_ACCESS})
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@SuppressWarnings("NullAway.Init") // Opening sets the fields, as JMH's life cycle has it.
public abstract class RowBenchmark<T> {
    private String label = "";
    private Fixture fixture;
    private Method method;
    private IntToLongFunction calls;
    private int[] steps = {};
    private int cursor;

    protected abstract Suite suite();

    /** Makes the code that is measured, and its data. */
    protected abstract Fixture open(Case row, List<T> sample);

    /** The step that this call of a benchmark method takes. */
    protected final int nextStep() {
        if (cursor == steps.length) {
            cursor = 0;
        }
        return steps[cursor++];
    }

    @Setup
    public final void setUp(BenchmarkParams jmh) {
        CpuProfiler.leaveOut(() -> {
            Case row = RowPlan.ofJmh(suite(), jmh);
            openRow(
                    row,
                    suite().count(row, List.of(), List.of(), Progress.silent()).sample(),
                    List.of());
            if (steps.length == 0) {
                throw new Failure(label + " has nothing to time: the encoder refused everything");
            }
            Refill.ROW.set(this);
        });
    }

    @TearDown
    public final void tearDown() {
        CpuProfiler.leaveOut(this::verifyPass);
        fixture.close();
    }

    /** Opens and verifies a row. */
    @SuppressWarnings("unchecked") // The same suite drew the sample.
    public final Fixture openRow(Case row, List<?> sample, List<Optional<byte[]>> knownOutputs) {
        label = row.impl() + " " + row.op();
        method = method(row.op());
        calls = CallLoop.over(this, method);
        fixture = open(row, (List<T>) sample);
        fixture.prepare(knownOutputs);
        steps = IntStream.range(0, fixture.steps()).filter(fixture::has).toArray();
        cursor = steps.length;
        verifyPass();
        return fixture;
    }

    /** An operation has the name of its method. */
    public final Method method(String op) {
        return Arrays.stream(getClass().getMethods())
                .filter(candidate -> candidate.isAnnotationPresent(Benchmark.class)
                        && candidate.getName().equals(op))
                .findFirst()
                .orElseThrow();
    }

    /** Calls the benchmark method for some places of a pass. */
    public final long runPlaces(int from, int to) {
        cursor = from;
        try {
            return calls.applyAsLong(to - from);
        } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
            throw failure(e);
        }
    }

    /** Whether a pass uses up its state, which its method says by taking a {@link Refill}. */
    public final boolean refills() {
        return method.getParameterCount() > 0;
    }

    final boolean isUsedUp() {
        return cursor == steps.length;
    }

    public final void refillPass() {
        fixture.refill();
        cursor = 0;
    }

    /** Makes one pass with the instance that is timed, and checks each output. */
    public final void verifyPass() {
        if (refills()) {
            var _ = runPlaces(cursor, steps.length);
            refillPass();
        }
        for (int place = 0; place < steps.length; place++) {
            Watchdog.mark(label, fixture.origin(steps[place]));
            fixture.spoil(steps[place]);
            long result = runPlaces(place, place + 1);
            try {
                fixture.check(steps[place], result);
            } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
                throw failure(e);
            }
        }
        Watchdog.rest();
        try {
            fixture.checkPass();
        } catch (Failure e) {
            throw new Failure(label + ": " + e.getMessage());
        }
    }

    /** Blames the step that was taken last. */
    private Failure failure(Throwable problem) {
        int step = steps[Math.max(0, cursor - 1)];
        return Watchdog.wrongOutput(label, fixture.origin(step), fixture.evidence(step), problem);
    }

    /** A mark for each timed call would be timed too. */
    public final void markFrom(int place) {
        Watchdog.mark(label, fixture.origin(steps[place]), " or soon after");
    }

    public final int places() {
        return steps.length;
    }

    public final int stepAt(int place) {
        return steps[place];
    }

    /** Leaves out the steps that another row cannot take. */
    public final void leaveOut(BitSet refused) {
        steps = IntStream.of(steps).filter(step -> !refused.get(step)).toArray();
        cursor = steps.length;
    }
}
