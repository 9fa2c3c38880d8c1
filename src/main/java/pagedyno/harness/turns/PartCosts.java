package pagedyno.harness.turns;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import pagedyno.harness.result.Part;

/** Breaks a row's time down by kind of data and by file. The parts are mixed within a pass, so noise falls on all of them alike. */
final class PartCosts {
    /** Each step counts with its shortest time, which leaves out interruptions. */
    private static final int PASSES = 2;

    private PartCosts() {}

    /** Returns what an operation of each part costs, over the mean of all. */
    static Map<Part, Double> of(TimedRow row) {
        Map<Part, List<Integer>> byPart = new HashMap<>();
        for (int place = 0; place < row.places(); place++) {
            for (Part part : row.fixture().parts(row.stepAt(place))) {
                byPart.computeIfAbsent(part, _ -> new ArrayList<>()).add(place);
            }
        }
        if (byPart.isEmpty()) {
            return Map.of();
        }
        long[] nanos = stepNanos(row);
        ToDoubleFunction<List<Integer>> cost = places ->
                places.stream().mapToDouble(place -> (double) nanos[place]).sum()
                        / (double) places.stream()
                                .map(row::stepAt)
                                .mapToLong(row.fixture()::operations)
                                .sum();
        double mean =
                cost.applyAsDouble(IntStream.range(0, row.places()).boxed().toList());
        Map<Part, Double> costs = new HashMap<>();
        byPart.forEach((part, places) -> costs.put(part, cost.applyAsDouble(places) / mean));
        return costs;
    }

    private static long[] stepNanos(TimedRow row) {
        long[] nanos = new long[row.places()];
        Arrays.fill(nanos, Long.MAX_VALUE);
        for (int call = 0; call < PASSES * nanos.length; call++) {
            int place = call % nanos.length;
            row.mark(place);
            var _ = row.fixture().touch(row.stepAt(place));
            nanos[place] = Math.clamp(row.run(place, 1), 1, nanos[place]);
        }
        return nanos;
    }
}
