package pagedyno.harness.turns;

import static java.util.stream.Collectors.groupingBy;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Breaks a row's time down by kind of data. The kinds are mixed within a pass, so noise falls on all of them alike. */
final class KindCosts {
    /** Each step counts with its shortest time, which leaves out interruptions. */
    private static final int PASSES = 2;

    private KindCosts() {}

    /** Returns what an operation of each kind costs, over the mean of all. */
    static Map<String, Double> of(OpenRow row) {
        IntFunction<?> kindAt = row.find("kindAt", IntFunction.class).orElseThrow();
        IntToLongFunction operationsAt =
                row.find("operationsAt", IntToLongFunction.class).orElseThrow();
        Map<String, List<Integer>> places =
                IntStream.range(0, row.steps).boxed().collect(groupingBy(place -> String.valueOf(kindAt.apply(place))));
        if (places.containsKey("")) {
            return Map.of();
        }
        long[] nanos = stepNanos(row);
        double mean = (double) LongStream.of(nanos).sum() / (double) row.number("operations");
        Map<String, Double> costs = new HashMap<>();
        places.forEach((kind, its) -> costs.put(
                kind,
                (double) its.stream().mapToLong(place -> nanos[place]).sum()
                        / (double) its.stream()
                                .mapToLong(operationsAt::applyAsLong)
                                .sum()
                        / mean));
        return costs;
    }

    private static long[] stepNanos(OpenRow row) {
        IntToLongFunction toucher = row.find("touch", IntToLongFunction.class).orElseThrow();
        IntConsumer marker = row.marker();
        long[] nanos = new long[row.steps];
        Arrays.fill(nanos, Long.MAX_VALUE);
        for (int call = 0; call < PASSES * row.steps; call++) {
            int place = call % row.steps;
            marker.accept(place);
            var _ = toucher.applyAsLong(place);
            long start = System.nanoTime();
            var _ = row.run(place, place + 1);
            nanos[place] = Math.clamp(System.nanoTime() - start, 1, nanos[place]);
        }
        return nanos;
    }
}
