package pagedyno.harness.report;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Differences;
import pagedyno.harness.result.Environment;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.NumberText;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.Run;
import pagedyno.harness.result.Speedup;

/** Each ratio by commit, where a report has several runs of one suite with the same processor, input and JVM flags. */
public record History(List<Section> runs) {
    /** What runs must share. A processor's name alone may stand for several generations. */
    private record Facts(
            String suite, String processor, @Nullable String input, List<String> flags) {
        static Facts of(Section section) {
            Environment where = section.run().environment();
            return new Facts(section.run().suite(), where.processor(), where.inputDigest(), where.measuringFlags());
        }
    }

    public static List<Section> of(List<Section> sections) {
        List<Section> timed = new ArrayList<>(sections);
        timed.removeIf(one -> one.run().environment().cpuModel() == null
                || one.run().rows().stream().noneMatch(row -> row.speedup() != null && row.timed()));
        timed.sort(Comparator.comparing(History::date));
        return Lists.grouped(timed, Facts::of).stream()
                .flatMap(runs -> new History(runs).section().stream())
                .toList();
    }

    /** Is empty unless some ratio is in two runs. */
    private Optional<Section> section() {
        record Ratio(Case row, String peer) {}
        List<Row> all = runs.stream().flatMap(one -> one.run().rows().stream()).toList();
        List<Row> firsts = Lists.oncePer(
                Lists.where(all, row -> row.speedup() != null && ratios(row).size() > 1),
                row -> new Ratio(row.key(), peer(row)));
        if (firsts.isEmpty()) {
            return Optional.empty();
        }
        Function<Row, String> name = row -> Rows.name(row, firsts);
        Table.Builder<Row> table = new Table.Builder<>(firsts)
                .label("", name)
                .label(
                        "peer",
                        "each column has the peer's CPU time over the row's in one run, with its 95% interval",
                        History::peer);
        Run last = runs.getLast().run();
        Set<String> warnings = new LinkedHashSet<>();
        for (Section run : runs) {
            table.column(
                    commit(run) + "\n" + date(run).replaceFirst("T.*", ""),
                    "",
                    row -> NumberText.ratio(speedup(run, row)));
            new Differences(run.run().environment(), last.environment())
                    .all()
                    .forEach(cause -> warnings.add("Warning: " + cause + "."));
        }
        String labels = Lists.joined(runs, Section::label);
        return Optional.of(new Section(
                "by commit: " + labels,
                Run.of(last.suite(), last.environment(), List.of(), List.of(), List.copyOf(warnings)),
                List.of("The runs " + labels + ", in order of their dates."),
                Lead.NONE,
                List.of(table.titled(last.suite() + ": speed over the peer, by commit")),
                warnings.isEmpty() ? List.of(changes(firsts, name)) : List.of(),
                List.of(),
                Lists.grouped(firsts, Row::op).stream()
                        .map(rows -> chart(rows, name))
                        .toList(),
                Path.of("")));
    }

    private String changes(List<Row> rows, Function<Row, String> name) {
        StringJoiner moved = new StringJoiner(", ", "these ratios left their intervals: ", ".");
        for (Row row : rows) {
            Speedup first = ratios(row).getFirst();
            Speedup last = ratios(row).getLast();
            if (last.low() > first.high() || last.high() < first.low()) {
                moved.add(name.apply(row) + " " + NumberText.change(last.value() / first.value() - 1));
            }
        }
        return "From the first run to the last, " + moved.setEmptyValue("no ratio left its interval.");
    }

    private Chart chart(List<Row> rows, Function<Row, String> name) {
        List<Chart.Series> lines = new ArrayList<>();
        for (Row row : rows) {
            List<Chart.Point> points = new ArrayList<>();
            for (int place = 0; place < runs.size(); place++) {
                Speedup ratio = speedup(runs.get(place), row);
                if (ratio != null) {
                    points.add(Chart.Point.at("", place, ratio.value()));
                }
            }
            lines.add(new Chart.Series(name.apply(row), Chart.Style.LINE, points));
        }
        Chart.Axis commits = new Chart.Axis(
                "commit", false, runs.stream().map(History::commit).toList());
        Chart.Axis speed = new Chart.Axis("speed over the peer", true);
        return new Chart("Speed by commit: " + rows.getFirst().op(), "Higher is better.", commits, speed, lines);
    }

    /** In each run that has this row against the same peer. */
    private List<Speedup> ratios(Row like) {
        return runs.stream()
                .flatMap(run -> Stream.ofNullable(speedup(run, like)))
                .toList();
    }

    private static @Nullable Speedup speedup(Section run, Row like) {
        Speedup ratio = run.run().find(like.key()).map(Row::speedup).orElse(null);
        return ratio != null && ratio.over().equals(peer(like)) ? ratio : null;
    }

    private static String peer(Row row) {
        return requireNonNull(row.speedup()).over();
    }

    private static String date(Section run) {
        return run.run().environment().date();
    }

    private static String commit(Section run) {
        return requireNonNullElse(run.run().environment().commit(), "unknown")
                .replaceFirst("^(\\p{XDigit}{7})\\p{XDigit}*", "$1");
    }
}
