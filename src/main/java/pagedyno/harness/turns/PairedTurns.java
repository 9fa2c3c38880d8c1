package pagedyno.harness.turns;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntToLongFunction;
import pagedyno.host.Clocks;

/**
 * Times rows in one JVM. They take short turns in shuffled order, so a core whose speed drifts slows them all alike.
 * Turns count only from the first stretch in which the JIT was quiet.
 */
final class PairedTurns {
    private static final long SHORTEST_STRETCH_NANOS = 100_000_000;
    private static final long STRETCH_NANOS_A_ROW = 20_000_000;
    private static final long PATIENCE_NANOS = 8_000_000_000L;

    /** The share of a stretch for which the JVM's own threads may run. */
    private static final double QUIET = 0.06;

    private static final int FEWEST_CYCLES = 8;

    private final List<Contender> contenders;
    private final long stretchNanos;
    private final long budgetNanos;
    private final int cycles;
    private final Set<Contender> compiling = new HashSet<>();

    PairedTurns(List<OpenRow> rows, int millisEachRow) {
        boolean touches = rows.stream()
                .allMatch(row -> row.find("touch", IntToLongFunction.class).isPresent());
        contenders = rows.stream().map(row -> new Contender(row, touches)).toList();
        budgetNanos = millisEachRow * 1_000_000L * rows.size();
        long cycleNanos = contenders.stream().mapToLong(one -> one.turnNanos).sum();
        cycles = (int) (budgetNanos / Math.max(1, cycleNanos));
        stretchNanos = Math.max(SHORTEST_STRETCH_NANOS, STRETCH_NANOS_A_ROW * rows.size());
    }

    /** Runs until every row has been called often enough to be compiled, and the compilers have nothing left to do. */
    void settle() {
        for (List<Contender> cold = contenders;
                !cold.isEmpty();
                cold = cold.stream().filter(Contender::isCold).toList()) {
            cycle(cold);
        }
        long giveUp = System.nanoTime() + PATIENCE_NANOS;
        while (keepsJitBusy(contenders, stretchNanos)) {
            if (System.nanoTime() > giveUp) {
                contenders.stream()
                        .filter(one -> keepsJitBusy(List.of(one), SHORTEST_STRETCH_NANOS))
                        .forEach(compiling::add);
                return;
            }
        }
    }

    private static boolean keepsJitBusy(List<Contender> rows, long nanos) {
        long compilers = Clocks.compilerCpu();
        long start = System.nanoTime();
        while (System.nanoTime() - start < nanos) {
            cycle(rows);
        }
        return (double) (Clocks.compilerCpu() - compilers) > QUIET * (double) (System.nanoTime() - start);
    }

    private static void cycle(List<Contender> rows) {
        List<Contender> order = new ArrayList<>(rows);
        Collections.shuffle(order);
        order.forEach(Contender::takeTurn);
    }

    /** Times the rows, and then checks their outputs again. */
    Map<Entrant, Timing> time(boolean byKind) {
        contenders.forEach(Contender::startRecording);
        // Rows whose single step or refill outlasts a turn must not stretch the fork without bound.
        long deadline = System.nanoTime() + 2 * budgetNanos;
        for (int done = 0;
                done < FEWEST_CYCLES
                        || (done < cycles && System.nanoTime() < deadline)
                        || !contenders.stream().allMatch(Contender::hasWholePass);
                done++) {
            cycle(contenders);
        }
        contenders.forEach(contender -> contender.row.verify());
        Map<Entrant, Timing> timings = new HashMap<>();
        double[] drifts =
                contenders.stream().mapToDouble(Contender::drift).sorted().toArray();
        double usualDrift = drifts.length == 0 ? 0 : (drifts[(drifts.length - 1) / 2] + drifts[drifts.length / 2]) / 2;
        for (Contender one : contenders) {
            timings.put(
                    one.row.entrant,
                    one.timing(usualDrift, compiling.contains(one), byKind ? KindCosts.of(one.row) : Map.of()));
        }
        return timings;
    }

    /** Goes on with the turns for a while, and returns the operations that the first row did. */
    double runFor(Duration time) {
        Contender first = contenders.getFirst();
        long before = first.calls();
        var _ = keepsJitBusy(contenders, time.toNanos());
        return (double) (first.calls() - before) * (double) first.row.number("operations") / first.row.steps;
    }
}
