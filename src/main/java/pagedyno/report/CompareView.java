package pagedyno.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import pagedyno.report.Chart.Axis;
import pagedyno.report.Chart.Point;
import pagedyno.result.Estimate;
import pagedyno.result.Row;
import pagedyno.result.Run;
import pagedyno.result.Speedup;
import pagedyno.result.Verdict;
import pagedyno.result.Words;

/** Shows a {@code compare} run. */
final class CompareView implements SuiteView {
    @Override
    public List<Table> tables(Run run) {
        return List.of(new Table.Builder<>(run.rows())
                .label("row", row -> name(row, run))
                .label("verdict", row -> String.valueOf(row.verdict()))
                .column("speed of B\nover A", row -> ratio(requireNonNull(row.speedup())))
                .column("CPU\nA", row -> Words.duration(row.metric("cpuNanosPerOpA")))
                .column("CPU\nB", row -> Words.duration(row.metric("cpuNanosPerOpB")))
                .column("size\nchange", row -> Words.change(row.metric("sizeChangePercent") / 100))
                .column(
                        "allocation\nchange",
                        row -> Words.bytes(
                                Math.rint(row.metric("allocatedBytesPerOpB") - row.metric("allocatedBytesPerOpA"))
                                        + 0.0))
                .column("launches", row -> Words.count(row.metric("launches")))
                .titled("A: " + run.details().get("a") + "   B: "
                        + run.details().get("b")));
    }

    @Override
    public String legend(Run run) {
        return "Speed is A's CPU time over B's. The intervals hold together at 95%, over all rows. A change under "
                + run.details().get("thresholdPercent") + "% counts as none.";
    }

    @Override
    public List<String> findings(Run run) {
        List<String> sentences = new ArrayList<>();
        for (Verdict verdict : List.of(Verdict.FASTER, Verdict.SLOWER, Verdict.SAME)) {
            String rows = run.rows().stream()
                    .filter(row -> row.verdict() == verdict)
                    .map(row -> name(row, run) + " ("
                            + Words.fixed(requireNonNull(row.speedup()).value(), 3) + "x)")
                    .collect(joining(", "));
            if (!rows.isEmpty()) {
                sentences.add(
                        run.details().get("b") + " is " + (verdict == Verdict.SAME ? "as fast as " : verdict + " than ")
                                + run.details().get("a") + " in " + rows + ".");
            }
        }
        Rows.where(run.rows(), row -> row.verdict() == Verdict.UNSURE)
                .forEach(row -> sentences.add("Unsure about " + name(row, run) + ": " + remedy(row)));
        return sentences;
    }

    private static String remedy(Row row) {
        if (row.metric("moreSecondsToSettle") > 0) {
            return "about " + Words.count(row.metric("moreSecondsToSettle"))
                    + " more seconds would settle it (--max-seconds).";
        }
        if (row.metric("roundsToSettle") > 0) {
            return "runs of about " + Words.count(row.metric("roundsToSettle")) + " rounds would settle it (--rounds).";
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
                Charts.javaAndNative(run.rows(), row -> {
                    Estimate ratio = requireNonNull(row.speedup()).ratio();
                    return new Point(name(row, run), ratio.value(), run.rows().indexOf(row), ratio, List.of());
                })));
    }

    private static String ratio(Speedup speedup) {
        int decimals = speedup.value() < 10 ? 3 : 1;
        return Words.fixed(speedup.value(), decimals) + "x (" + Words.fixed(speedup.low(), decimals) + "-"
                + Words.fixed(speedup.high(), decimals) + ")";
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
