package pagedyno.harness.turns;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntConsumer;
import java.util.function.IntToLongFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import pagedyno.host.Clocks;
import pagedyno.result.Binding;

/**
 * Takes one row's turns. Its pass is cut into slices of about a turn. Pages differ in cost, so the time of a pass is the
 * sum of each slice's mean, however often each one came up.
 */
final class Contender {
    private static final long TURN_NANOS = 2_000_000;

    /** A pool or a table cannot be touched beforehand, and takes several passes to come back into the caches. */
    private static final long REFILLED_TURN_NANOS = 20_000_000;

    private static final int MAX_SLICES = 32;

    /** C2 takes a method after 5000 calls, unless its loops get it there sooner. */
    private static final int WARM_CALLS = 6000;

    private static final long JAVA_WARM_NANOS = 1_200_000_000;
    private static final long NATIVE_WARM_NANOS = 100_000_000;

    /** What two readings of the CPU clock cost when nothing lies between them. */
    private static final long CLOCK_NANOS = LongStream.generate(() -> -Clocks.threadCpu() + Clocks.threadCpu())
            .limit(2000)
            .min()
            .orElseThrow();

    final OpenRow row;
    final long turnNanos;
    private final IntConsumer marker;
    private final @Nullable IntToLongFunction toucher;
    private final long warmNanos;
    private final List<Visit> visits = new ArrayList<>();
    private int slices;
    private int repeats = 1;
    private int slice;
    private boolean recording;
    private long calls;
    private long spentNanos;
    private long passNanos;

    @SuppressWarnings("UnusedVariable") // Keeps the results alive.
    private long checksum;

    private record Visit(int slice, double cpu, double wall, double processCpu, double allocated) {}

    /** Rows touch their input before a turn only where all of them can. */
    Contender(OpenRow row, boolean touches) {
        this.row = row;
        turnNanos = row.refills ? REFILLED_TURN_NANOS : TURN_NANOS;
        marker = row.marker();
        toucher = touches ? row.find("touch", IntToLongFunction.class).orElseThrow() : null;
        warmNanos = row.binding() == Binding.JAVA ? JAVA_WARM_NANOS : NATIVE_WARM_NANOS;
        slices = Math.min(row.steps, MAX_SLICES);
    }

    long calls() {
        return calls;
    }

    boolean isCold() {
        return calls < WARM_CALLS && spentNanos < warmNanos;
    }

    void takeTurn() {
        long end = System.nanoTime() + turnNanos * 3 / 4;
        do {
            runSlice();
        } while (System.nanoTime() < end);
    }

    private void runSlice() {
        long start = System.nanoTime();
        if (slice == 0 && row.refills) {
            row.refill();
        }
        int from = (int) ((long) row.steps * slice / slices);
        int to = (int) (row.steps * (slice + 1L) / slices);
        for (int place = from; toucher != null && place < to; place++) {
            checksum += toucher.applyAsLong(place);
        }
        marker.accept(from);
        // Single steps also bring the loop itself to the compiler.
        boolean stepwise = isCold() || row.entrant.mayCrash();
        long allocated = Clocks.threadAllocation();
        long processCpu = Clocks.processCpu();
        long cpu = Clocks.threadCpu();
        long wall = System.nanoTime();
        for (int repeat = 0; repeat < repeats; repeat++) {
            checksum += stepwise ? runSteps(from, to) : row.run(from, to);
        }
        wall = System.nanoTime() - wall;
        cpu = Math.max(1, Clocks.threadCpu() - cpu - CLOCK_NANOS);
        allocated = Clocks.threadAllocation() - allocated;
        processCpu = Clocks.processCpu() - processCpu;
        calls += (long) (to - from) * repeats;
        spentNanos += System.nanoTime() - start;
        passNanos += cpu / repeats;
        if (recording) {
            visits.add(new Visit(
                    slice,
                    (double) cpu / repeats,
                    (double) wall / repeats,
                    (double) processCpu / repeats,
                    (double) allocated / repeats));
        }
        if (++slice == slices) {
            endPass();
        }
    }

    private long runSteps(int from, int to) {
        long sum = 0;
        for (int place = from; place < to; place++) {
            if (row.entrant.mayCrash()) {
                marker.accept(place);
            }
            sum += row.run(place, place + 1);
        }
        return sum;
    }

    /** A short pass is repeated to fill a turn, unless it uses up its state. */
    private void endPass() {
        if (!recording) {
            slices = Math.clamp(Math.ceilDiv(passNanos, turnNanos), 1, Math.min(row.steps, MAX_SLICES));
            repeats = row.refills ? 1 : Math.clamp(turnNanos / Math.max(1, passNanos), 1, 10_000);
        }
        slice = 0;
        passNanos = 0;
    }

    /** From here on the slices stay as they are. */
    void startRecording() {
        recording = true;
    }

    boolean hasWholePass() {
        return visits.size() >= slices;
    }

    /** How much more its slices cost in the second half of the record than in the first, as a logarithm. */
    double drift() {
        Map<Integer, Double> means = means(Visit::cpu);
        int half = visits.size() / 2;
        ToDoubleFunction<List<Visit>> cost = part -> part.stream()
                .mapToDouble(visit -> visit.cpu / requireNonNull(means.get(visit.slice)))
                .average()
                .orElse(1);
        return Math.log(
                cost.applyAsDouble(visits.subList(half, visits.size())) / cost.applyAsDouble(visits.subList(0, half)));
    }

    Timing timing(double usualDrift, boolean compiling, Map<String, Double> kindShares) {
        double operations = (double) row.number("operations");
        double cpu = pass(Visit::cpu) / operations;
        Map<String, Double> kinds = new TreeMap<>(kindShares);
        kinds.replaceAll((_, share) -> share * cpu);
        return new Timing(
                row.binding(),
                row.steps,
                operations / row.steps,
                cpu,
                pass(Visit::wall) / operations,
                (double) row.number("inputBytes") / operations,
                pass(Visit::allocated) / operations,
                100 * pass(Visit::processCpu) / pass(Visit::wall),
                drift() - usualDrift,
                compiling,
                kinds,
                row.number("outputBytes"),
                row.number("outputDigest"));
    }

    private double pass(ToDoubleFunction<Visit> figure) {
        return means(figure).values().stream().mapToDouble(mean -> mean).sum();
    }

    private Map<Integer, Double> means(ToDoubleFunction<Visit> figure) {
        return visits.stream().collect(groupingBy(Visit::slice, Collectors.averagingDouble(figure)));
    }
}
