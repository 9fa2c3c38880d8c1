package pagedyno.live;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import pagedyno.result.Estimate;
import pagedyno.result.Intervals;
import pagedyno.result.Row;
import pagedyno.result.RowBuilder;
import pagedyno.result.Settling;
import pagedyno.result.Verdict;

/** Turns the rounds of each variant into a row with intervals and a verdict. */
record LiveRows(Experiment experiment, List<Variant> variants, double threshold) {
    List<Row> rows() {
        double alpha = Intervals.ALPHA
                / Math.max(
                        1,
                        variants.stream()
                                .filter(variant -> baseline(variant).isPresent())
                                .count());
        return variants.stream().map(variant -> row(variant, alpha)).toList();
    }

    private Row row(Variant variant, double alpha) {
        RowBuilder row = new RowBuilder(variant.key())
                .times(variant.nanosPerOp(Trial.SECONDS), variant.nanosPerOp(Trial.CPU))
                .metric("rounds", variant.trials().size())
                .metric("operations", variant.trials().getFirst().operations());
        variant.trials()
                .getFirst()
                .figures()
                .keySet()
                .forEach(name -> row.metric(name, Intervals.mean(variant.series(name))));
        row.metric("runsToResolveThreshold", Settling.runsToResolve(variant.series(experiment.yardstick()), threshold));
        Map<String, Number> predicted = experiment.predict(variant.key());
        predicted.forEach(row::metric);
        Optional.ofNullable(predicted.get("predictedWalBytes"))
                .ifPresent(bytes -> row.metric(
                        "predictionErrorPercent",
                        100
                                * (bytes.doubleValue()
                                                / Intervals.mean(variant.series(Trial.WAL))
                                                        .value()
                                        - 1)));
        baseline(variant).ifPresent(first -> {
            Estimate ratio = ratio(first, variant, experiment.yardstick(), alpha);
            Verdict verdict = Verdict.of(ratio, threshold);
            int rounds = variant.trials().size();
            row.speedup(first.label(), ratio)
                    .verdict(verdict)
                    .metric("cpuRatio", ratio(variant, first, Trial.CPU, Intervals.ALPHA))
                    .metric(
                            "walRatio",
                            Intervals.pairedRatio(
                                    variant.series("walBytesPerOp"), first.series("walBytesPerOp"), Intervals.ALPHA))
                    .metric(
                            "roundsToSettle",
                            verdict == Verdict.UNSURE
                                    ? Math.ceil(rounds * Settling.growth(ratio, rounds, alpha, threshold))
                                    : Double.NaN);
        });
        return row.build();
    }

    /** Short runs can read the same CPU ticks in every round, which is no certainty: the interval gains a tick each way. */
    private static Estimate ratio(Variant top, Variant bottom, String figure, double alpha) {
        Estimate ratio = Intervals.pairedRatio(top.nanosPerOp(figure), bottom.nanosPerOp(figure), alpha);
        double blur = figure.equals(Trial.CPU) ? 1 + ProcessCpu.TICK / Collections.min(bottom.series(figure)) : 1;
        return new Estimate(ratio.value(), ratio.low() / blur, ratio.high() * blur);
    }

    /** A variant of the second build is set against the same one of the first; any other, against the first of its group. */
    private Optional<Variant> baseline(Variant variant) {
        boolean second = "B".equals(variant.key().params().get(Variant.BUILD));
        return variants.stream()
                .filter(other -> second
                        ? onAnyBuild(other).equals(onAnyBuild(variant))
                        : experiment.group(other.key()).equals(experiment.group(variant.key())))
                .findFirst()
                .filter(first -> !first.key().equals(variant.key()));
    }

    private static List<String> onAnyBuild(Variant variant) {
        return variant.key().words().stream()
                .filter(word -> !word.startsWith(Variant.BUILD + "="))
                .toList();
    }
}
