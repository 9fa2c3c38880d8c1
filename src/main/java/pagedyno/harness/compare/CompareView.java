package pagedyno.harness.compare;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.jars.JarRows;
import pagedyno.harness.report.Chart;
import pagedyno.harness.report.Chart.Axis;
import pagedyno.harness.report.Chart.Point;
import pagedyno.harness.report.Charts;
import pagedyno.harness.report.Figure;
import pagedyno.harness.report.Rows;
import pagedyno.harness.report.SuiteView;
import pagedyno.harness.report.Table;
import pagedyno.harness.result.CommonMetric;
import pagedyno.harness.result.Estimate;
import pagedyno.harness.result.JarFigures;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.NumberText;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.Run;
import pagedyno.harness.result.Speedup;
import pagedyno.harness.result.Verdict;

/** Shows a {@code compare} run. */
public final class CompareView implements SuiteView {
    @Override
    public String subject(Run run) {
        Comparison sides = Comparison.of(run);
        return "A is " + sides.a() + ", and B is " + sides.b() + "."
                + (sides.jars() == null
                        ? ""
                        : sides.jars().timing().stream().map(text -> " " + text).collect(joining()));
    }

    @Override
    public List<Table> tables(Run run) {
        Comparison comparison = Comparison.of(run);
        Optional<Gate> gate = Optional.ofNullable(comparison.gates().within());
        return List.of(
                new Table.Builder<>(run.rows())
                        .label("", row -> name(row, run))
                        .label(
                                gate.isPresent() ? "gate" : "verdict",
                                gate.map(one -> "cleared if the whole interval lies above "
                                                        + NumberText.fixed(one.leastSpeed(), 3) + "x")
                                                .orElse("a change under " + comparison.thresholdPercent()
                                                        + "% counts as none")
                                        + (run.rows().stream().anyMatch(CompareView::hasOtherBytes)
                                                ? "; * B writes other bytes than A"
                                                : ""),
                                row -> outcome(row, gate) + (hasOtherBytes(row) ? "*" : ""))
                        .linked(
                                "speed of B",
                                axis(run) + "; "
                                        + (gate.isPresent()
                                                ? "a row that is too slow is cleared less than once in 20 runs"
                                                : "the intervals hold together at 95%, over all rows"),
                                row -> new Table.Cell(row.speedup() == null ? "" : ratio(row.speedup()), row.profile()))
                        .figures(
                                row -> row,
                                Figure.of(
                                        "time A",
                                        "JMH's score for A, as the time of one operation",
                                        CompareMetric.NANOS_PER_OP_A,
                                        NumberText::duration),
                                Figure.of(
                                        "time B", "the same for B", CompareMetric.NANOS_PER_OP_B, NumberText::duration),
                                Figure.of(
                                        "CPU A",
                                        "A's CPU time for one operation",
                                        CompareMetric.CPU_NANOS_PER_OP_A,
                                        NumberText::duration),
                                Figure.of(
                                        "CPU B",
                                        "the same for B",
                                        CompareMetric.CPU_NANOS_PER_OP_B,
                                        NumberText::duration),
                                Figure.of(
                                        "size",
                                        "how the bytes stored change from A to B",
                                        CompareMetric.SIZE_CHANGE_PERCENT,
                                        percent -> NumberText.change(percent / 100)),
                                new Figure(
                                        "heap",
                                        "how many more bytes B allocates for one operation",
                                        row -> run.comparesOnlyC() || Double.isNaN(Gates.addedAllocation(row))
                                                ? ""
                                                : NumberText.bytes(Gates.addedAllocation(row))),
                                Figure.count(
                                        "rounds",
                                        "the fresh processes in which both sides were timed",
                                        CompareMetric.LAUNCHES))
                        .titled(""),
                counters(run));
    }

    private static String axis(Run run) {
        return Comparison.of(run).jars() == null ? "A's CPU time over B's" : "A's time over B's";
    }

    private static Table counters(Run run) {
        record Line(Row row, String name, JarFigures.Counter counter) {}
        return new Table.Builder<>(run.rows().stream()
                        .flatMap(row -> Optional.ofNullable(row.jmh()).stream()
                                .flatMap(figures -> figures.counters().entrySet().stream())
                                .map(counter -> new Line(row, counter.getKey(), counter.getValue())))
                        .toList())
                .label("", line -> name(line.row, run))
                .label("counter", line -> line.name)
                .column("A", "", line -> NumberText.figure(requireNonNullElse(line.counter.a(), Double.NaN)))
                .column("B", "", line -> NumberText.figure(requireNonNullElse(line.counter.b(), Double.NaN)))
                .label("unit", line -> line.counter.unit())
                .titled("@AuxCounters, in the first round");
    }

    @Override
    public List<String> conclusion(Run run) {
        Gates gates = Comparison.of(run).gates();
        List<String> sentences = new ArrayList<>(gates.within() == null ? verdicts(run) : List.of());
        run.rows()
                .forEach(row -> PartTables.sentence(row, name(row, run), gates.thresholdPercent() / 100)
                        .ifPresent(sentences::add));
        if (!gates.isEmpty()) {
            sentences.add(gates.pass(run) ? "The gate passes: " + demands(gates) + "." : "The gate fails.");
            for (Row row : Rows.where(run.rows(), Row::wasCompared)) {
                gates.objections(row).forEach(why -> sentences.add(name(row, run) + " " + objection(why, row, gates)));
            }
        }
        List<Row> added = Rows.where(run.rows(), row -> row.verdict() == Verdict.NEW);
        if (!added.isEmpty()) {
            sentences.add("New in B, and not run: "
                    + added.stream().map(row -> name(row, run)).collect(joining(", ")) + ".");
        }
        Lists.grouped(Rows.where(run.rows(), row -> !row.wasCompared()), row -> requireNonNull(row.notCompared()))
                .forEach(rows -> sentences.add("Not compared: "
                        + rows.stream().map(row -> name(row, run)).collect(joining(", ")) + ". The cause: "
                        + rows.getFirst().notCompared() + "."));
        return sentences;
    }

    private static String outcome(Row row, Optional<Gate> gate) {
        Speedup speed = row.speedup();
        if (speed == null) {
            return row.wasCompared() ? String.valueOf(row.verdict()) : "not compared";
        }
        return gate.map(one -> Gates.answer(one, row).label).orElse(String.valueOf(row.verdict()));
    }

    private static String demands(Gates gates) {
        List<String> demands = new ArrayList<>();
        if (gates.within() != null) {
            demands.add("needs over " + percent(gates.within().percent()) + " more time");
        }
        if (gates.ifSlower()) {
            demands.add("is shown to be slower");
        }
        if (gates.largerPercent() != null) {
            demands.add("writes over " + percent(gates.largerPercent()) + " more bytes");
        }
        if (gates.allocatesMoreBytes() != null) {
            demands.add("allocates over " + NumberText.bytes(gates.allocatesMoreBytes()) + " more for an operation");
        }
        return "no row " + String.join(" or ", demands) + " in B";
    }

    private static String objection(Gates.Objection why, Row row, Gates gates) {
        return switch (why) {
            case NOT_COMPARED -> "has no time.";
            case NO_INTERVAL -> "is not cleared, since " + remedy(row);
            case TOO_SLOW ->
                "needs over " + percent(requireNonNull(gates.within()).percent()) + " more time in B.";
            case TOO_MUCH_CPU ->
                "needs over " + percent(requireNonNull(gates.within()).percent()) + " more CPU time in B.";
            case NO_ALLOCATION -> "has no allocation for --fail-if-allocates-more to check.";
            case ALLOCATES_MORE ->
                "allocates " + NumberText.bytes(Gates.addedAllocation(row)) + " more for an operation in B.";
            case UNDECIDED ->
                "is not cleared, since its rounds did not decide it in the time allowed"
                        + (row.metric(CompareMetric.MORE_SECONDS_TO_SETTLE) > 0 ? ": " + remedy(row) : ".");
            case SLOWER -> "is slower in B.";
            case NO_SIZE -> "has no size for --fail-if-larger to check.";
            case LARGER -> "writes over " + percent(requireNonNull(gates.largerPercent())) + " more bytes in B.";
        };
    }

    private static String percent(double limit) {
        return BigDecimal.valueOf(limit).stripTrailingZeros().toPlainString() + "%";
    }

    private static List<String> verdicts(Run run) {
        List<String> sentences = new ArrayList<>();
        Comparison sides = Comparison.of(run);
        for (Verdict verdict : List.of(Verdict.FASTER, Verdict.SLOWER, Verdict.SAME)) {
            String rows = run.rows().stream()
                    .filter(row -> row.verdict() == verdict)
                    .map(row -> name(row, run) + " (" + inWords(row)
                            + otherBytes(row).map(bytes -> ", but " + bytes).orElse("") + ")")
                    .collect(joining(", "));
            if (!rows.isEmpty()) {
                sentences.add(sides.b() + " is " + (verdict == Verdict.SAME ? "as fast as " : verdict + " than ")
                        + sides.a() + " in " + rows + ".");
            }
        }
        Lists.byKey(Rows.where(run.rows(), row -> row.verdict() == Verdict.UNSURE), CompareView::remedy)
                .forEach((remedy, rows) -> sentences.add("Unsure about "
                        + rows.stream()
                                .map(row -> name(row, run)
                                        + otherBytes(row)
                                                .map(bytes -> " (" + bytes + ")")
                                                .orElse(""))
                                .collect(joining(", "))
                        + ": " + remedy));
        return sentences;
    }

    /** A change that is sure, but too small to count, is named as that. */
    private static String inWords(Row row) {
        Speedup speed = requireNonNull(row.speedup());
        if (row.verdict() == Verdict.SAME && (speed.low() > 1 || speed.high() < 1)) {
            return NumberText.percent(Math.abs(speed.value() - 1)) + (speed.value() > 1 ? " faster" : " slower")
                    + ", which is under the threshold";
        }
        return digits(speed, speed.value()) + "x, " + interval(speed);
    }

    private static boolean hasOtherBytes(Row row) {
        return row.metric(CompareMetric.SAME_BYTES) == 0 || Math.abs(row.metric(CompareMetric.SIZE_CHANGE_PERCENT)) > 0;
    }

    private static Optional<String> otherBytes(Row row) {
        double change = row.metric(CompareMetric.SIZE_CHANGE_PERCENT);
        if (Math.abs(change) > 0) {
            return Optional.of(
                    "with other bytes: " + NumberText.figure(Math.abs(change)) + (change > 0 ? "% more" : "% fewer"));
        }
        return hasOtherBytes(row) ? Optional.of("with other bytes") : Optional.empty();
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
        if (row.metric(CompareMetric.LAUNCHES) < SequentialTest.QUICK_LOOK - 1) {
            return "so few rounds decide nothing; allow more time (--max-seconds).";
        }
        return "the change lies so near the threshold that hours would not settle it; try another --threshold.";
    }

    @Override
    public List<Table> details(Run run) {
        return List.of(
                PartTables.table(run, row -> name(row, run), "kind", Row::kinds),
                PartTables.table(run, row -> name(row, run), "file", Row::files));
    }

    @Override
    public List<Chart> charts(Run run) {
        return List.of(new Chart(
                "Speed of " + Comparison.of(run).b() + " over "
                        + Comparison.of(run).a(),
                "Beyond 1 is faster. Lines are the intervals.",
                new Axis(axis(run), false),
                null,
                Stream.concat(
                                Charts.javaAndNative(Rows.where(run.rows(), row -> row.speedup() != null), row -> {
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
                                guides(Comparison.of(run).gates().within()))
                        .toList()));
    }

    private static Stream<Chart.Series> guides(@Nullable Gate gate) {
        return Stream.concat(
                Stream.of(new Chart.Series("1x", Chart.Style.GUIDE, List.of(Point.at("", 1, 0)))),
                Stream.ofNullable(gate)
                        .map(one -> new Chart.Series(
                                "the gate's limit", Chart.Style.GUIDE, List.of(Point.at("", one.leastSpeed(), 0)))));
    }

    private static String ratio(Speedup speedup) {
        return digits(speedup, speedup.value()) + "x"
                + (Double.isNaN(speedup.low()) ? "" : " (" + interval(speedup) + ")");
    }

    private static String interval(Speedup speedup) {
        return digits(speedup, speedup.low()) + "-" + digits(speedup, speedup.high());
    }

    private static String digits(Speedup speedup, double number) {
        return NumberText.fixed(number, speedup.value() < 10 ? 3 : 1);
    }

    private static String name(Row row, Run run) {
        if (row.suite().equals(JarRows.SUITE)) {
            return JarRows.label(row.key(), run.cases());
        }
        return Lists.distinct(run.rows(), Row::impl).size() > 1
                ? Rows.name(row, run.rows())
                : row.key().label(run.cases(), row.op());
    }
}
