package pagedyno.harness.compare;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.jars.JarRows;
import pagedyno.harness.report.Chart;
import pagedyno.harness.report.Chart.Point;
import pagedyno.harness.report.Charts;
import pagedyno.harness.report.Rows;
import pagedyno.harness.report.SuiteView;
import pagedyno.harness.report.Table;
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
        ComparedSides sides = run.details(ComparedSides.class);
        List<String> timing = sides.jars() == null ? List.of() : sides.jars().timing();
        return ("A is " + sides.a() + ", and B is " + sides.b() + ". " + String.join(" ", timing)).strip();
    }

    @Override
    public List<Table> tables(Run run) {
        Gates gates = run.details(Gates.class);
        String rule = gates.limitsTime()
                ? "cleared if the whole interval lies above " + NumberText.fixed(gates.leastSpeed(), 3) + "x"
                : "a change under " + gates.thresholdPercent() + "% counts as none";
        String star =
                run.rows().stream().allMatch(row -> otherBytes(row).isEmpty()) ? "" : "; * B writes other bytes than A";
        String promise = gates.limitsTime()
                ? "a row that is too slow is cleared less than once in 20 runs"
                : "the intervals hold together at 95%, over all rows";
        Table main = new Table.Builder<>(run.rows())
                .label("", row -> name(row, run))
                .label(
                        gates.limitsTime() ? "gate" : "verdict",
                        rule + star,
                        row -> outcome(row, gates) + (otherBytes(row).isEmpty() ? "" : "*"))
                .linked("speed of B", axis(run) + "; " + promise, row -> ratio(row.speedup()), Row::profile)
                .number(
                        "time A",
                        "JMH's score for A, as the time of one operation",
                        CompareMetric.NANOS_PER_OP_A,
                        NumberText::duration)
                .number("time B", "the same for B", CompareMetric.NANOS_PER_OP_B, NumberText::duration)
                .number(
                        "CPU A",
                        "A's CPU time for one operation",
                        CompareMetric.CPU_NANOS_PER_OP_A,
                        NumberText::duration)
                .number("CPU B", "the same for B", CompareMetric.CPU_NANOS_PER_OP_B, NumberText::duration)
                .column("size", "how the bytes stored change from A to B", CompareView::size)
                .column("heap", "how many more bytes B allocates for one operation", row -> heap(row, run))
                .count("rounds", "the fresh processes in which both sides were timed", CompareMetric.LAUNCHES)
                .titled("");
        return List.of(main, counters(run));
    }

    private static String size(Row row) {
        return NumberText.change(row.metric(CompareMetric.SIZE_CHANGE_PERCENT) / 100);
    }

    private static String heap(Row row, Run run) {
        double added = VerdictRow.addedAllocation(row);
        return run.comparesOnlyC() || Double.isNaN(added) ? "" : NumberText.bytes(added);
    }

    private static String axis(Run run) {
        return run.details(ComparedSides.class).jars() == null ? "A's CPU time over B's" : "A's time over B's";
    }

    private static String outcome(Row row, Gates gates) {
        if (!row.wasCompared()) {
            return "not compared";
        }
        return gates.limitsTime() && row.speedup() != null
                ? gates.answer(row).name().toLowerCase(Locale.ROOT).replace('_', ' ')
                : String.valueOf(row.verdict());
    }

    private static Table counters(Run run) {
        record Counted(Row row, String name, JarFigures.Counter counter) {}
        List<Counted> lines = new ArrayList<>();
        for (Row row : run.rows()) {
            if (row.jmh() != null) {
                row.jmh().counters().forEach((name, counter) -> lines.add(new Counted(row, name, counter)));
            }
        }
        return new Table.Builder<>(lines)
                .label("", line -> name(line.row, run))
                .label("counter", Counted::name)
                .column("A", "", line -> NumberText.figure(requireNonNullElse(line.counter.a(), Double.NaN)))
                .column("B", "", line -> NumberText.figure(requireNonNullElse(line.counter.b(), Double.NaN)))
                .label("unit", line -> line.counter.unit())
                .titled("@AuxCounters, in the first round");
    }

    @Override
    public List<String> conclusion(Run run) {
        Gates gates = run.details(Gates.class);
        List<String> sentences = gates.limitsTime() ? new ArrayList<>() : verdicts(run);
        run.rows()
                .forEach(row -> PartTables.sentence(row, name(row, run), gates.threshold())
                        .ifPresent(sentences::add));
        if (!gates.demands().isEmpty()) {
            String demands = String.join(" or ", gates.demands());
            sentences.add(gates.pass(run) ? "The gate passes: no row " + demands + " in B." : "The gate fails.");
            for (Row row : Lists.where(run.rows(), Row::wasCompared)) {
                gates.objections(row).forEach(why -> sentences.add(name(row, run) + " " + why));
            }
        }
        String added = Lists.joined(with(Verdict.NEW, run), row -> name(row, run));
        if (!added.isEmpty()) {
            sentences.add("New in B, and not run: " + added + ".");
        }
        Lists.byKey(Lists.where(run.rows(), row -> !row.wasCompared()), row -> requireNonNull(row.notCompared()))
                .forEach((cause, rows) -> sentences.add(
                        "Not compared: " + Lists.joined(rows, row -> name(row, run)) + ". The cause: " + cause + "."));
        return sentences;
    }

    private static List<Row> with(Verdict verdict, Run run) {
        return Lists.where(run.rows(), row -> row.verdict() == verdict);
    }

    private static List<String> verdicts(Run run) {
        List<String> sentences = new ArrayList<>();
        ComparedSides sides = run.details(ComparedSides.class);
        for (Verdict verdict : List.of(Verdict.FASTER, Verdict.SLOWER, Verdict.SAME)) {
            String rows = Lists.joined(
                    with(verdict, run),
                    row -> name(row, run) + " (" + inWords(row)
                            + otherBytes(row).map(", but "::concat).orElse("") + ")");
            if (!rows.isEmpty()) {
                String relation = verdict == Verdict.SAME ? "as fast as " : verdict + " than ";
                sentences.add(sides.b() + " is " + relation + sides.a() + " in " + rows + ".");
            }
        }
        Function<Row, String> named =
                row -> name(row, run) + otherBytes(row).map(" (%s)"::formatted).orElse("");
        Lists.byKey(with(Verdict.UNSURE, run), VerdictRow::remedy)
                .forEach((remedy, rows) -> sentences.add("Unsure about " + Lists.joined(rows, named) + ": " + remedy));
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

    private static Optional<String> otherBytes(Row row) {
        double change = row.metric(CompareMetric.SIZE_CHANGE_PERCENT);
        if (Math.abs(change) > 0) {
            return Optional.of(
                    "with other bytes: " + NumberText.figure(Math.abs(change)) + (change > 0 ? "% more" : "% fewer"));
        }
        return row.metric(CompareMetric.SAME_BYTES) == 0 ? Optional.of("with other bytes") : Optional.empty();
    }

    @Override
    public List<Table> details(Run run) {
        return List.of(
                PartTables.table(run, row -> name(row, run), "kind", Row::kinds),
                PartTables.table(run, row -> name(row, run), "file", Row::files));
    }

    @Override
    public List<Chart> charts(Run run) {
        List<Chart.Series> series = Charts.javaAndNative(Lists.where(run.rows(), row -> row.speedup() != null), row -> {
            Estimate ratio = requireNonNull(row.speedup()).ratio();
            return new Point(name(row, run), ratio.value(), run.rows().indexOf(row), ratio, List.of());
        });
        series.add(new Chart.Series("1x", Chart.Style.GUIDE, List.of(Point.at("", 1, 0))));
        Gates gates = run.details(Gates.class);
        if (gates.limitsTime()) {
            series.add(new Chart.Series(
                    "the gate's limit", Chart.Style.GUIDE, List.of(Point.at("", gates.leastSpeed(), 0))));
        }
        ComparedSides sides = run.details(ComparedSides.class);
        String title = "Speed of " + sides.b() + " over " + sides.a();
        return List.of(Chart.ofBars(title, "Beyond 1 is faster. Lines are the intervals.", axis(run), series));
    }

    private static String ratio(@Nullable Speedup speed) {
        if (speed == null) {
            return "";
        }
        return digits(speed, speed.value()) + "x" + (Double.isNaN(speed.low()) ? "" : " (" + interval(speed) + ")");
    }

    private static String interval(Speedup speed) {
        return digits(speed, speed.low()) + "-" + digits(speed, speed.high());
    }

    private static String digits(Speedup speed, double number) {
        return NumberText.fixed(number, speed.value() < 10 ? 3 : 1);
    }

    private static String name(Row row, Run run) {
        if (JarRows.has(row.key())) {
            return JarRows.label(row.key(), run.cases());
        }
        return Lists.distinct(run.rows(), Row::impl).size() > 1
                ? Rows.name(row, run.rows())
                : row.key().label(run.cases(), row.op());
    }
}
