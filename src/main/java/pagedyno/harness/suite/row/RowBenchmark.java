package pagedyno.harness.suite.row;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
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
import pagedyno.harness.suite.RowPlan;
import pagedyno.harness.suite.Suite;

/**
 * The base of the benchmark classes. An instance is one row: one method, with one value of each {@code @Param}. JMH's generated
 * code opens and calls it, under JMH's own runner and in the tables. Its outputs are checked before and after timing.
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
    /** What a table hands to the row that JMH's code is about to make. */
    private record Order(Case row, List<?> sample, List<Optional<byte[]>> knownOutputs) {}

    private static final ScopedValue<Order> ORDER = ScopedValue.newInstance();

    private String label = "";
    private Fixture fixture;
    private Method method;
    private @Nullable JmhCalls checked;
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

    static RowBenchmark<?> openedBy(
            Runnable firstIteration, Case row, List<?> sample, List<Optional<byte[]>> knownOutputs) {
        ScopedValue.where(ORDER, new Order(row, sample, knownOutputs)).run(firstIteration);
        return requireNonNull(Refill.ROW.get());
    }

    @Setup
    @SuppressWarnings("unchecked") // The same suite drew the sample.
    public final void openRow(BenchmarkParams jmh) {
        CpuProfiler.leaveOut(() -> {
            Order order = ORDER.isBound() ? ORDER.get() : drawn(RowPlan.ofJmh(suite(), jmh));
            label = order.row.impl() + " " + order.row.op();
            method = method(order.row.op());
            fixture = open(order.row, (List<T>) order.sample);
            fixture.prepare(order.knownOutputs);
            steps = IntStream.range(0, fixture.steps()).filter(fixture::has).toArray();
            goTo(steps.length);
            if (steps.length == 0 && !ORDER.isBound()) {
                throw new Failure(label + " has nothing to time: the encoder refused everything");
            }
        });
    }

    private Order drawn(Case row) {
        List<?> sample =
                suite().count(row, List.of(), List.of(), Progress.silent()).sample();
        // The sample lies scattered among what was not drawn, which doubles the time of a short call.
        System.gc();
        return new Order(row, sample, List.of());
    }

    /** It waits for the first iteration, so that a subclass has been set up too. */
    @Setup(org.openjdk.jmh.annotations.Level.Iteration)
    public final void verifyOnce(BenchmarkParams jmh) {
        if (checked == null) {
            checked = new JmhCalls(this, method, jmh);
            CpuProfiler.leaveOut(this::verifyPass);
        }
    }

    @TearDown
    public final void closeRow() {
        CpuProfiler.leaveOut(this::verifyPass);
        fixture.close();
    }

    public final Fixture fixture() {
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

    /** Makes this the thread's row, and a place of the pass its next. */
    final void goTo(int place) {
        Refill.ROW.set(this);
        cursor = place;
    }

    final int place() {
        return cursor;
    }

    /** Whether a pass uses up its state, which its method says by taking a {@link Refill}. */
    public final boolean refills() {
        return List.of(method.getParameterTypes()).contains(Refill.class);
    }

    final boolean isUsedUp() {
        return cursor == steps.length;
    }

    public final void refillPass() {
        fixture.refill();
        cursor = 0;
    }

    /** Makes one pass with the instance that is timed, and checks each output. */
    private void verifyPass() {
        JmhCalls calls = requireNonNull(checked);
        try {
            boolean refills = refills();
            while (refills && !isUsedUp()) {
                var _ = calls.call();
            }
            if (refills) {
                refillPass();
            }
            for (int place = 0; place < steps.length; place++) {
                cursor = place;
                Watchdog.mark(label, fixture.origin(steps[place]));
                fixture.spoil(steps[place]);
                fixture.check(steps[place], calls.call());
            }
        } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
            throw failure(e);
        }
        Watchdog.rest();
        try {
            fixture.checkPass();
        } catch (Failure e) {
            throw new Failure(label + ": " + e.getMessage());
        }
    }

    /** Blames the step that was taken last. */
    final Failure failure(Throwable problem) {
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
