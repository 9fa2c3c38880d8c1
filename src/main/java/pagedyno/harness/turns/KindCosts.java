package pagedyno.harness.turns;

import static java.util.stream.Collectors.groupingBy;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Breaks a row's time down by kind of data. The kinds are mixed within a pass, so noise falls on all of them alike. */
final class KindCosts {
    /** Each step counts with its shortest time, which leaves out interruptions. */
    private static final int PASSES = 2;

    private KindCosts() {}

    /** Returns what an operation of each kind costs, over the mean of all. */
    static Map<String, Double> of(TimedRow row, TurnClock clock) {
        List<Integer> all = IntStream.range(0, row.places()).boxed().toList();
        Map<String, List<Integer>> byKind = all.stream().collect(groupingBy(row::kind));
        if (byKind.containsKey("")) {
            return Map.of();
        }
        long[] nanos = stepNanos(row, clock);
        ToDoubleFunction<List<Integer>> cost = places ->
                places.stream().mapToDouble(place -> (double) nanos[place]).sum()
                        / (double) places.stream().mapToLong(row::operations).sum();
        Map<String, Double> costs = new HashMap<>();
        byKind.forEach((kind, places) -> costs.put(kind, cost.applyAsDouble(places) / cost.applyAsDouble(all)));
        return costs;
    }

    private static long[] stepNanos(TimedRow row, TurnClock clock) {
        long[] nanos = new long[row.places()];
        Arrays.fill(nanos, Long.MAX_VALUE);
        for (int call = 0; call < PASSES * nanos.length; call++) {
            int place = call % nanos.length;
            row.mark(place);
            var _ = row.touch(place);
            long start = clock.wall();
            var _ = row.run(place, place + 1);
            nanos[place] = Math.clamp(clock.wall() - start, 1, nanos[place]);
        }
        return nanos;
    }
}
