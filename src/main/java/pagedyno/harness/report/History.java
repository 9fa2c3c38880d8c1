package pagedyno.harness.report;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.result.Differences;
import pagedyno.harness.result.Environment;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.NumberText;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.Run;
import pagedyno.harness.result.Speedup;

/** Each ratio by commit, where a report has several runs of one suite with the same processor, input and JVM flags. */
public final class History {
    private final List<Section> runs;

    private History(List<Section> runs) {
        this.runs = runs;
    }

    public static List<Section> of(List<Section> sections) {
        List<Section> timed = sections.stream()
                .filter(section -> section.run().environment().cpuModel() != null)
                .filter(section -> section.run().rows().stream().anyMatch(row -> row.speedup() != null && row.timed()))
                .sorted(Comparator.comparing(
                        section -> section.run().environment().date()))
                .toList();
        return Lists.grouped(timed, section -> facts(section.run())).stream()
                .flatMap(runs -> new History(runs).section().stream())
                .toList();
    }

    /** A processor's name alone may stand for several generations. */
    private static List<Object> facts(Run run) {
        Environment environment = run.environment();
        return List.of(
                run.suite(),
                environment.processor(),
                String.valueOf(environment.inputDigest()),
                environment.measuringFlags());
    }

    /** Is empty unless some ratio is in two runs. */
    private Optional<Section> section() {
        List<List<Row>> ratios = Lists.grouped(
                        runs.stream()
                                .flatMap(section -> section.run().rows().stream())
                                .filter(row -> row.speedup() != null)
                                .toList(),
                        row -> List.of(row.key(), requireNonNull(row.speedup()).over()))
                .stream()
                .filter(same -> same.size() > 1)
                .toList();
        if (ratios.isEmpty()) {
            return Optional.empty();
        }
        List<Row> firsts = ratios.stream().map(List::getFirst).toList();
        Function<Row, String> name = row -> Rows.name(row, firsts);
        Table.Builder<Row> table = new Table.Builder<>(firsts)
                .label("", name)
                .label(
                        "peer",
                        "each column has the peer's CPU time over the row's in one run, with its 95% interval",
                        row -> requireNonNull(row.speedup()).over());
        runs.forEach(run -> table.column(
                commit(run) + "\n" + run.run().environment().date().replaceFirst("T.*", ""),
                "",
                row -> NumberText.ratio(speedup(run, row))));
        Run last = runs.getLast().run();
        List<String> warnings = runs.subList(0, runs.size() - 1).stream()
                .flatMap(run -> Differences.between(run.run().environment(), last.environment()).stream())
                .distinct()
                .toList();
        String labels = runs.stream().map(Section::label).collect(joining(", "));
        return Optional.of(new Section(
                "by commit: " + labels,
                Run.of(last.suite(), last.environment(), List.of(), List.of(), warnings),
                List.of("The runs " + labels + ", in order of their dates."),
                Lead.NONE,
                List.of(table.titled(last.suite() + ": speed over the peer, by commit")),
                warnings.isEmpty() ? List.of(changes(ratios, name)) : List.of(),
                List.of(),
                Lists.grouped(firsts, Row::op).stream()
                        .map(rows -> chart(rows, name))
                        .toList(),
                Path.of("")));
    }

    private static String changes(List<List<Row>> ratios, Function<Row, String> name) {
        StringJoiner moved = new StringJoiner(
                        ", ", "From the first run to the last, these ratios left their intervals: ", ".")
                .setEmptyValue("From the first run to the last, no ratio left its interval.");
        for (List<Row> same : ratios) {
            Speedup first = requireNonNull(same.getFirst().speedup());
            Speedup last = requireNonNull(same.getLast().speedup());
            if (last.low() > first.high() || last.high() < first.low()) {
                moved.add(name.apply(same.getFirst()) + " " + NumberText.change(last.value() / first.value() - 1));
            }
        }
        return moved.toString();
    }

    private Chart chart(List<Row> rows, Function<Row, String> name) {
        return new Chart(
                "Speed by commit: " + rows.getFirst().op(),
                "Higher is better.",
                new Chart.Axis(
                        "commit", false, runs.stream().map(History::commit).toList()),
                new Chart.Axis("speed over the peer", true),
                rows.stream()
                        .map(row -> new Chart.Series(
                                name.apply(row),
                                Chart.Style.LINE,
                                IntStream.range(0, runs.size())
                                        .boxed()
                                        .flatMap(place -> Stream.ofNullable(speedup(runs.get(place), row))
                                                .map(ratio -> Chart.Point.at("", place, ratio.value())))
                                        .toList()))
                        .toList());
    }

    private static @Nullable Speedup speedup(Section run, Row like) {
        return run.run()
                .find(like.key())
                .map(Row::speedup)
                .filter(ratio ->
                        ratio.over().equals(requireNonNull(like.speedup()).over()))
                .orElse(null);
    }

    private static String commit(Section run) {
        return requireNonNullElse(run.run().environment().commit(), "unknown")
                .replaceFirst("^(\\p{XDigit}{7})\\p{XDigit}*", "$1");
    }
}
