package pagedyno.harness;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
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
import pagedyno.corpus.Block;
import pagedyno.host.Jvms;
import pagedyno.host.Progress;
import pagedyno.host.Whereabouts;
import pagedyno.result.Case;
import pagedyno.result.Failure;

/**
 * The base of the benchmark classes. An instance is one row: one method, with one value of each {@code @Param}. JMH opens
 * it through {@link #setUp}, and the tables through {@link #openRow}. Its outputs are checked before and after timing.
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
public abstract class RowBenchmark {
    private String label = "";
    private Fixture fixture;
    private Method method;
    private IntToLongFunction calls;
    private int[] steps = {};
    private int cursor;

    protected abstract Suite suite();

    /** Makes the code that is measured, and its data. */
    protected abstract Fixture open(Case row, List<Block> sample);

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
            Case row = Selection.caseOf(suite(), jmh);
            openRow(
                    row,
                    suite().count(row, List.of(), List.of(), Progress.silent()).sample());
            if (steps.length == 0) {
                throw new Failure(label + " has nothing to time: the encoder refused everything");
            }
            Refill.ROW.set(this);
        });
    }

    @TearDown
    public final void tearDown() {
        CpuProfiler.leaveOut(this::verify);
        fixture.close();
    }

    /** Opens and verifies a row. */
    public final Fixture openRow(Case row, List<Block> sample) {
        label = row.impl() + " " + row.op();
        method = method(row.op());
        calls = CallLoop.over(this, method);
        fixture = open(row, sample);
        steps = IntStream.range(0, fixture.steps()).filter(fixture::has).toArray();
        cursor = steps.length;
        verify();
        return fixture;
    }

    /** An operation has the name of its method. */
    public final Method method(String op) {
        return Arrays.stream(suite().benchmark().getClass().getMethods())
                .filter(candidate -> candidate.isAnnotationPresent(Benchmark.class)
                        && candidate.getName().equals(op))
                .findFirst()
                .orElseThrow();
    }

    /** Calls the benchmark method for some places of a pass. */
    final long run(int from, int to) {
        cursor = from;
        return calls.applyAsLong(to - from);
    }

    /** Whether a pass uses up its state, which its method says by taking a {@link Refill}. */
    final boolean refills() {
        return method.getParameterCount() > 0;
    }

    final boolean isUsedUp() {
        return cursor == steps.length;
    }

    final void refill() {
        fixture.refill();
        cursor = 0;
    }

    /** Makes one pass with the instance that is timed, and checks each output. */
    final void verify() {
        if (refills()) {
            var _ = run(cursor, steps.length);
            refill();
        }
        for (int place = 0; place < steps.length; place++) {
            mark(place);
            fixture.spoil(steps[place]);
            try {
                fixture.check(steps[place], run(place, place + 1));
            } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
                throw failure(e);
            }
        }
        Whereabouts.rest();
        try {
            fixture.checkPass();
        } catch (Failure e) {
            throw new Failure(label + ": " + e.getMessage());
        }
    }

    /** Blames the step that was taken last. */
    final Failure failure(Throwable problem) {
        int step = steps[Math.max(0, cursor - 1)];
        fixture.keepEvidence(step);
        return WrongOutput.of(label, fixture.origin(step), problem);
    }

    final void mark(int place) {
        Whereabouts.mark(label, fixture.origin(steps[place]));
    }

    final Fixture fixture() {
        return fixture;
    }

    final int[] steps() {
        return steps;
    }

    /** Leaves out the steps that another row cannot take. */
    final void leaveOut(BitSet refused) {
        steps = IntStream.of(steps).filter(step -> !refused.get(step)).toArray();
        cursor = steps.length;
    }
}
