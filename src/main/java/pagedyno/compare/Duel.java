package pagedyno.compare;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import pagedyno.bench.CpuProfiler;
import pagedyno.result.Intervals;

/** Times two sides in one JVM. They take turns of a few milliseconds in random order, so noise hits both alike. */
final class Duel {
    private static final double TURN_NANOS = 2e6;
    private static final long WINDOW_NANOS = 170_000_000;
    private static final int WINDOWS = 3;

    /** A window is quiet where all other threads, the compilers above all, used less CPU than this. */
    private static final long QUIET_NANOS = 20_000_000;

    /** An operation with threads of its own is never quiet. */
    private static final long PATIENCE_NANOS = 4_000_000_000L;

    private final Random random = new Random();
    private final Contender a;
    private final Contender b;

    /** The CPU time of one operation on each side, over one pass. */
    private record Pair(double a, double b) {}

    Duel(Contender a, Contender b) {
        this.a = a;
        this.b = b;
    }

    /** Runs until the JIT has been quiet for some windows, and sums those up. */
    Launch.Outcome run() {
        Deque<List<Pair>> windows = new ArrayDeque<>();
        Pair last = new Pair(TURN_NANOS, TURN_NANOS);
        long giveUp = System.nanoTime() + PATIENCE_NANOS;
        for (int quiet = 0; quiet < WINDOWS && (System.nanoTime() < giveUp || windows.size() < WINDOWS); ) {
            long others = CpuProfiler.otherThreadsCpu();
            List<Pair> window = new ArrayList<>();
            for (long end = System.nanoTime() + WINDOW_NANOS; System.nanoTime() < end; window.add(last)) {
                last = pass(last);
            }
            quiet = CpuProfiler.otherThreadsCpu() - others < QUIET_NANOS ? quiet + 1 : 0;
            windows.addLast(window);
            if (windows.size() > WINDOWS) {
                windows.removeFirst();
            }
        }
        List<Pair> pairs = windows.stream().flatMap(List::stream).toList();
        return new Launch.Outcome(
                median(pairs, pair -> pair.a / pair.b),
                a.figures(median(pairs, Pair::a)),
                b.figures(median(pairs, Pair::b)));
    }

    private Pair pass(Pair previous) {
        double passA = previous.a * (double) a.operations();
        double passB = previous.b * (double) b.operations();
        int slices =
                Math.clamp((long) (Math.min(passA, passB) / TURN_NANOS), 1, Math.min(64, Math.min(a.steps, b.steps)));
        int repeatsA = repeats(a, passA);
        int repeatsB = repeats(b, passB);
        boolean aFirst = random.nextBoolean();
        (aFirst ? a : b).refill();
        (aFirst ? b : a).refill();
        long nanosA = 0;
        long nanosB = 0;
        for (int slice = 0; slice < slices; slice++) {
            if (random.nextBoolean()) {
                nanosA += a.time(slice, slices, repeatsA);
                nanosB += b.time(slice, slices, repeatsB);
            } else {
                nanosB += b.time(slice, slices, repeatsB);
                nanosA += a.time(slice, slices, repeatsA);
            }
        }
        return new Pair(
                (double) Math.max(1, nanosA) / repeatsA / (double) a.operations(),
                (double) Math.max(1, nanosB) / repeatsB / (double) b.operations());
    }

    /** A short pass is repeated to fill a turn, unless it uses up its state. */
    private static int repeats(Contender side, double passNanos) {
        return side.refills ? 1 : Math.clamp((long) (TURN_NANOS / passNanos), 1, 100_000);
    }

    private static double median(List<Pair> pairs, Function<Pair, Double> figure) {
        return Intervals.median(pairs.stream().map(figure).toList());
    }
}
