package pagedyno.harness.jars;

import java.util.List;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.result.Lists;

/**
 * How the two forks of a benchmark take turns.
 *
 * @param touchesHeap whether they get a heap that is touched beforehand
 */
record TurnPlan(Length length, boolean touchesHeap) {
    static final long SHORTEST_TURN_NANOS = 10_000_000;

    /** A turn has so many calls, so that what JMH does for each iteration does not show. */
    private static final int CALLS_IN_A_TURN = 100;

    /** A benchmark that allocates more would spend its first seconds on page faults, which vary widely. */
    private static final double MUCH_ALLOCATION = 200e6;

    /** How long a turn is. */
    enum Length {
        QUICK_CALLS,
        SLOW_CALLS,
        ITERATION,
        /** One side runs from start to end, and then the other. */
        FORK
    }

    /** What the annotations allow. */
    static TurnPlan of(JarBenchmark a, JarBenchmark b) {
        if (!a.slots(false).equals(b.slots(false))) {
            return new TurnPlan(Length.FORK, false);
        }
        return new TurnPlan(a.mayBeCut() && b.mayBeCut() ? Length.QUICK_CALLS : Length.ITERATION, false);
    }

    /** Of a cut iteration. */
    static long turnNanos(double callNanos) {
        return Math.max(SHORTEST_TURN_NANOS, Math.round(CALLS_IN_A_TURN * callNanos));
    }

    /** What their first turns call for. */
    TurnPlan fittedTo(Turns a, Turns b) {
        boolean isSlow = turnNanos(Math.min(a.callNanos(), b.callNanos())) > SHORTEST_TURN_NANOS;
        boolean allocatesMuch = Math.min(a.allocatedBytesPerSecond(), b.allocatedBytesPerSecond()) > MUCH_ALLOCATION;
        return new TurnPlan(cuts() && isSlow ? Length.SLOW_CALLS : length, allocatesMuch);
    }

    boolean cuts() {
        return length == Length.QUICK_CALLS || length == Length.SLOW_CALLS;
    }

    boolean runsApart() {
        return length == Length.FORK;
    }

    /**
     * JMH's loop is called once a turn, and would spend seconds as C1's slow code, with the benchmark inlined. So it goes
     * to C2 early or, where the calls are slow, stays in the interpreter as it does under JMH.
     */
    List<String> flags(JarBenchmark benchmark) {
        String command =
                length == Length.QUICK_CALLS ? "CompileThresholdScaling,*::*_jmhStub,0.05" : "exclude,*::*_jmhStub";
        List<String> forLoop =
                cuts() ? List.of("-XX:CompileCommand=quiet", "-XX:CompileCommand=" + command) : List.of();
        return Lists.concat(forLoop, heapFlags(benchmark));
    }

    /** The heap grows only where its contents need it, and then as far as it would. The user's own flags come later, and so win. */
    List<String> heapFlags(JarBenchmark benchmark) {
        if (!touchesHeap) {
            return List.of();
        }
        return Jvms.setsHeap(benchmark.jvmArguments())
                ? List.of("-XX:+AlwaysPreTouch")
                : List.of("-Xms1g", "-XX:+AlwaysPreTouch", "-XX:GCTimeRatio=1");
    }
}
