package pagedyno.postgres.live;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import pagedyno.harness.compare.VerdictRow;
import pagedyno.harness.host.ProcessCpu;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Estimate;
import pagedyno.harness.result.Intervals;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.RowBuilder;
import pagedyno.harness.result.Settling;
import pagedyno.harness.result.Speedup;

/** Turns the rounds of each variant into a row with intervals and a verdict. */
record LiveRows(Experiment experiment, List<Variant> variants, double threshold) {
    List<Row> rows() {
        long judged =
                variants.stream().flatMap(variant -> baseline(variant).stream()).count();
        double alpha = Intervals.ALPHA / Math.max(1, judged);
        return variants.stream().map(variant -> row(variant, alpha)).toList();
    }

    private Row row(Variant variant, double alpha) {
        RowBuilder row = new RowBuilder(variant.key())
                .times(variant.nanosPerOp(LiveMetric.SECONDS), variant.nanosPerOp(LiveMetric.SERVER_CPU_SECONDS))
                .metric(LiveMetric.ROUNDS, variant.trials().size())
                .metric(LiveMetric.OPERATIONS, variant.trials().getFirst().operations());
        for (LiveMetric name : variant.trials().getFirst().figures().keySet()) {
            row.metric(name, Intervals.mean(variant.series(name)));
        }
        row.metric(
                LiveMetric.RUNS_TO_RESOLVE_THRESHOLD,
                Settling.runsToResolve(variant.series(experiment.yardstick()), threshold));
        Map<LiveMetric, Number> predicted = experiment.predict(variant.key());
        predicted.forEach(row::metric);
        Number bytes = predicted.get(LiveMetric.PREDICTED_WAL_BYTES);
        if (bytes != null) {
            double measured =
                    Intervals.mean(variant.series(LiveMetric.WAL_BYTES)).value();
            row.metric(LiveMetric.PREDICTION_ERROR_PERCENT, 100 * (bytes.doubleValue() / measured - 1));
        }
        baseline(variant).ifPresent(first -> {
            Speedup speed = Speedup.of(first.label(), ratio(first, variant, experiment.yardstick(), alpha));
            List<Double> wal = variant.series(LiveMetric.WAL_BYTES_PER_OP);
            List<Double> firstWal = first.series(LiveMetric.WAL_BYTES_PER_OP);
            VerdictRow.judge(row, speed, threshold, wal.size(), alpha)
                    .metric(LiveMetric.CPU_RATIO, ratio(variant, first, LiveMetric.SERVER_CPU_SECONDS, Intervals.ALPHA))
                    .metric(LiveMetric.WAL_RATIO, Intervals.pairedRatio(wal, firstWal, Intervals.ALPHA));
        });
        return row.build();
    }

    /** Short runs can read the same CPU ticks in every round, which is no certainty: the interval gains a tick each way. */
    private static Estimate ratio(Variant top, Variant bottom, LiveMetric figure, double alpha) {
        Estimate ratio = Intervals.pairedRatio(top.nanosPerOp(figure), bottom.nanosPerOp(figure), alpha);
        double blur = figure == LiveMetric.SERVER_CPU_SECONDS
                ? 1 + ProcessCpu.TICK / Collections.min(bottom.series(figure))
                : 1;
        return new Estimate(ratio.value(), ratio.low() / blur, ratio.high() * blur);
    }

    /** A variant of the second build is set against the same one of the first; any other, against the first of its group. */
    private Optional<Variant> baseline(Variant variant) {
        boolean second = "B".equals(variant.key().params().get(Variant.BUILD));
        return Lists.find(
                        variants,
                        other -> second
                                ? onAnyBuild(other).equals(onAnyBuild(variant))
                                : experiment.group(other.key()).equals(experiment.group(variant.key())))
                .filter(first -> !first.key().equals(variant.key()));
    }

    private static Case onAnyBuild(Variant variant) {
        return variant.key().withParam(Variant.BUILD, "");
    }
}
