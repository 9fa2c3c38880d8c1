package pagedyno.harness.jars;

import java.util.ArrayList;
import java.util.List;
import pagedyno.harness.host.Jvms;

/**
 * How the two forks of a benchmark are run.
 *
 * @param touchesHeap whether they get a heap that is touched beforehand
 */
record Pace(Turn turn, boolean touchesHeap) {
    /** A benchmark that allocates more would spend its first seconds on page faults, which vary widely. */
    private static final double MUCH_ALLOCATION = 200e6;

    /** Between these lie the turns of a cut iteration. */
    static final long SHORTEST_TURN_NANOS = 10_000_000;

    /** A turn has so many calls, so that what JMH does for each iteration does not show. */
    static final int CALLS_IN_A_TURN = 100;

    /**
     * How long a turn is. JMH's loop is called once a turn, and would spend seconds as C1's slow code, with the benchmark
     * inlined. So it goes to C2 early or, where the calls are slow, stays in the interpreter as it does under JMH.
     */
    enum Turn {
        QUICK_CALLS("-XX:CompileCommand=quiet", "-XX:CompileCommand=CompileThresholdScaling,*::*_jmhStub,0.05"),
        SLOW_CALLS("-XX:CompileCommand=quiet", "-XX:CompileCommand=exclude,*::*_jmhStub"),
        ITERATION,

        /** One side runs from start to end, and then the other. */
        FORK;

        @SuppressWarnings("ImmutableEnumChecker") // List.of makes it so.
        private final List<String> flags;

        Turn(String... flags) {
            this.flags = List.of(flags);
        }
    }

    /** What the annotations allow. */
    static Pace of(JarBenchmark a, JarBenchmark b) {
        if (!a.slots(false).equals(b.slots(false))) {
            return new Pace(Turn.FORK, false);
        }
        return new Pace(a.mayBeCut() && b.mayBeCut() ? Turn.QUICK_CALLS : Turn.ITERATION, false);
    }

    /** What their first turns call for. */
    Pace fittedTo(Turns a, Turns b) {
        boolean isSlow = CALLS_IN_A_TURN * Math.min(a.callNanos(), b.callNanos()) > SHORTEST_TURN_NANOS;
        return new Pace(
                cuts() && isSlow ? Turn.SLOW_CALLS : turn,
                Math.min(a.allocatedBytesPerSecond(), b.allocatedBytesPerSecond()) > MUCH_ALLOCATION);
    }

    boolean cuts() {
        return turn == Turn.QUICK_CALLS || turn == Turn.SLOW_CALLS;
    }

    List<String> flags(JarBenchmark benchmark) {
        List<String> flags = new ArrayList<>(turn.flags);
        flags.addAll(heapFlags(benchmark));
        return flags;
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
