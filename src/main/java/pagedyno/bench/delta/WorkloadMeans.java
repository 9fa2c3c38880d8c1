package pagedyno.bench.delta;

import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.CommonMetric;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.Metric;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.RowBuilder;

/** Makes one row of an encoder's rows on several workloads, each of which counts alike. */
final class WorkloadMeans {
    private WorkloadMeans() {}

    /** Rows with other parameters stay apart. */
    static List<Row> of(List<Row> rows) {
        record Work(Map<String, String> params, String op, String impl) {}
        return Lists.grouped(rows, row -> new Work(row.params(), row.op(), row.impl())).stream()
                .map(same -> same.size() == 1 ? same.getFirst() : mean(same))
                .toList();
    }

    private static Row mean(List<Row> rows) {
        Row first = rows.getFirst();
        Case key = new Case(first.suite(), first.impl(), first.op(), rows.size() + " workloads", first.params());
        RowBuilder mean = new RowBuilder(key).binding(first.binding()).path(first.path());
        for (Metric metric : List.of(DeltaMetric.RECORD_BYTES, DeltaMetric.WHOLE_RECORD_BYTES)) {
            mean.metric(metric, mean(rows, metric));
        }
        int rounds = first.forkCpuNanosPerOp().size();
        if (rows.stream().allMatch(row -> row.timed() && row.forkCpuNanosPerOp().size() == rounds)) {
            List<Double> cpu = IntStream.range(0, rounds)
                    .mapToObj(round -> mean(rows, row -> row.forkCpuNanosPerOp().get(round)))
                    .toList();
            double seconds = mean(rows, row -> 1 / row.metric(CommonMetric.OPERATIONS_PER_SECOND));
            mean.times(cpu, cpu)
                    .metric(CommonMetric.MEGABYTES_PER_SECOND, mean(rows, Row::inputBytes) / 1e6 / seconds)
                    .metric(CommonMetric.STOPPED_EARLY, first.metric(CommonMetric.STOPPED_EARLY))
                    .metric(CommonMetric.UNSETTLED, rows.stream().anyMatch(Row::neverSettled) ? 1 : 0);
            // The table takes only the peer's name from this, and the ratio from the rounds.
            first.speedups().forEach(mean::speedup);
        }
        return mean.build();
    }

    private static double mean(List<Row> rows, ToDoubleFunction<Row> figure) {
        return rows.stream().mapToDouble(figure).average().orElseThrow();
    }
}
