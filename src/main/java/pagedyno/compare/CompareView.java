package pagedyno.compare;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import pagedyno.report.Chart;
import pagedyno.report.Chart.Axis;
import pagedyno.report.Chart.Point;
import pagedyno.report.Charts;
import pagedyno.report.Rows;
import pagedyno.report.SuiteView;
import pagedyno.report.Table;
import pagedyno.result.CommonMetric;
import pagedyno.result.Estimate;
import pagedyno.result.NumberText;
import pagedyno.result.Row;
import pagedyno.result.Run;
import pagedyno.result.Speedup;
import pagedyno.result.Verdict;

/** Shows a {@code compare} run. */
public final class CompareView implements SuiteView {
    @Override
    public List<Table> tables(Run run) {
        return List.of(new Table.Builder<>(run.rows())
                .label("row", row -> name(row, run))
                .label("verdict", row -> row.verdict() + (hasOtherBytes(row) ? "*" : ""))
                .column("speed of B\nover A", row -> ratio(requireNonNull(row.speedup())))
                .column("CPU\nA", row -> NumberText.duration(row.metric(CompareMetric.CPU_NANOS_PER_OP_A)))
                .column("CPU\nB", row -> NumberText.duration(row.metric(CompareMetric.CPU_NANOS_PER_OP_B)))
                .column("size\nchange", row -> NumberText.change(row.metric(CompareMetric.SIZE_CHANGE_PERCENT) / 100))
                .column(
                        "allocation\nchange",
                        row -> NumberText.bytes(Math.rint(row.metric(CompareMetric.ALLOCATED_BYTES_PER_OP_B)
                                        - row.metric(CompareMetric.ALLOCATED_BYTES_PER_OP_A))
                                + 0.0))
                .column("launches", row -> NumberText.count(row.metric(CompareMetric.LAUNCHES)))
                .titled("A: " + run.details().get("a") + "   B: "
                        + run.details().get("b")));
    }

    @Override
    public String legend(Run run) {
        return "Speed is A's CPU time over B's. The intervals hold together at 95%, over all rows. A change under "
                + run.details().get("thresholdPercent") + "% counts as none."
                + (run.rows().stream().anyMatch(CompareView::hasOtherBytes) ? " * B writes other bytes than A." : "");
    }

    @Override
    public List<String> findings(Run run) {
        List<String> sentences = new ArrayList<>();
        for (Verdict verdict : List.of(Verdict.FASTER, Verdict.SLOWER, Verdict.SAME)) {
            String rows = run.rows().stream()
                    .filter(row -> row.verdict() == verdict)
                    .map(row -> name(row, run) + " ("
                            + NumberText.fixed(requireNonNull(row.speedup()).value(), 3) + "x" + otherBytes(row) + ")")
                    .collect(joining(", "));
            if (!rows.isEmpty()) {
                sentences.add(
                        run.details().get("b") + " is " + (verdict == Verdict.SAME ? "as fast as " : verdict + " than ")
                                + run.details().get("a") + " in " + rows + ".");
            }
        }
        Rows.where(run.rows(), row -> row.verdict() == Verdict.UNSURE)
                .forEach(row -> sentences.add("Unsure about " + name(row, run)
                        + otherBytes(row).replaceFirst(", but (.*)", " ($1)") + ": " + remedy(row)));
        return sentences;
    }

    private static boolean hasOtherBytes(Row row) {
        return row.metric(CompareMetric.SAME_BYTES) == 0 || Math.abs(row.metric(CompareMetric.SIZE_CHANGE_PERCENT)) > 0;
    }

    private static String otherBytes(Row row) {
        double change = row.metric(CompareMetric.SIZE_CHANGE_PERCENT);
        return !hasOtherBytes(row)
                ? ""
                : Math.abs(change) > 0
                        ? ", but with other bytes: " + NumberText.figure(Math.abs(change))
                                + (change > 0 ? "% more" : "% fewer")
                        : ", but with other bytes";
    }

    private static String remedy(Row row) {
        if (row.metric(CompareMetric.MORE_SECONDS_TO_SETTLE) > 0) {
            return "about " + NumberText.count(row.metric(CompareMetric.MORE_SECONDS_TO_SETTLE))
                    + " more seconds would settle it (--max-seconds).";
        }
        if (row.metric(CommonMetric.ROUNDS_TO_SETTLE) > 0) {
            return "runs of about " + NumberText.count(row.metric(CommonMetric.ROUNDS_TO_SETTLE))
                    + " rounds would settle it (--rounds).";
        }
        return "the change lies so near the threshold that hours would not settle it; try another --threshold.";
    }

    @Override
    public List<Chart> charts(Run run) {
        return List.of(new Chart(
                "Speed of " + run.details().get("b") + " over " + run.details().get("a"),
                "Beyond 1 is faster. Lines are the intervals.",
                new Axis("A's CPU time over B's", false),
                null,
                Stream.concat(
                                Charts.javaAndNative(run.rows(), row -> {
                                            Estimate ratio = requireNonNull(row.speedup())
                                                    .ratio();
                                            return new Point(
                                                    name(row, run),
                                                    ratio.value(),
                                                    run.rows().indexOf(row),
                                                    ratio,
                                                    List.of());
                                        })
                                        .stream(),
                                Stream.of(new Chart.Series("1x", Chart.Style.GUIDE, List.of(Point.at("", 1, 0)))))
                        .toList()));
    }

    private static String ratio(Speedup speedup) {
        int decimals = speedup.value() < 10 ? 3 : 1;
        return NumberText.fixed(speedup.value(), decimals) + "x (" + NumberText.fixed(speedup.low(), decimals) + "-"
                + NumberText.fixed(speedup.high(), decimals) + ")";
    }

    private static String name(Row row, Run run) {
        List<String> words = new ArrayList<>();
        if (run.rows().stream().anyMatch(other -> !other.impl().equals(row.impl()))) {
            words.add(row.impl());
        }
        words.add(row.op());
        words.addAll(row.key().distinctionsAmong(run.cases()));
        return String.join(" ", words);
    }
}
