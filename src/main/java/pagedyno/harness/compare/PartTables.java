package pagedyno.harness.compare;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import pagedyno.harness.report.Table;
import pagedyno.harness.result.NumberText;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.Run;
import pagedyno.harness.result.Sizes;
import pagedyno.harness.result.Speedup;
import pagedyno.harness.result.Verdict;

/** Says where a change came from: by kind of data, and by file. */
final class PartTables {
    private record Line(String row, String part, Sizes sizes, Speedup speed) {}

    private PartTables() {}

    /** The slowest in B first. */
    private static List<Line> lines(String name, Map<String, Sizes> parts) {
        return parts.entrySet().stream()
                .filter(part -> parts.size() > 1 && part.getValue().speedup() != null)
                .map(part -> new Line(
                        name,
                        part.getKey(),
                        part.getValue(),
                        requireNonNull(part.getValue().speedup())))
                .sorted(Comparator.comparingDouble(line -> line.speed.value()))
                .toList();
    }

    static Table table(Run run, Function<Row, String> name, String unit, Function<Row, Map<String, Sizes>> parts) {
        return new Table.Builder<>(run.rows().stream()
                        .flatMap(row -> lines(name.apply(row), parts.apply(row)).stream())
                        .toList())
                .groupedBy(Line::row)
                .label(unit, Line::part)
                .column(
                        "CPU B",
                        "",
                        line -> NumberText.duration(
                                requireNonNull(line.sizes.cpuNanosPerOp()).value()))
                .column("speed of B", "", line -> NumberText.ratio(line.speed))
                .titled("The change by " + unit + ", worst first");
    }

    /** Names the parts that are slower, though their row is not; and for a row that has changed, where it did most. */
    static Optional<String> sentence(Row row, String name, double threshold) {
        List<Line> lines = lines(name, row.files().size() > 1 ? row.files() : row.kinds());
        List<Line> harmed = lines.stream()
                .filter(line -> Verdict.of(line.speed.ratio(), threshold) == Verdict.SLOWER)
                .toList();
        if (row.verdict() != Verdict.SLOWER && !harmed.isEmpty()) {
            return Optional.of("But " + name + " is slower on "
                    + harmed.stream().map(PartTables::words).collect(joining(", ")) + ".");
        }
        if (lines.isEmpty() || (row.verdict() != Verdict.SLOWER && row.verdict() != Verdict.FASTER)) {
            return Optional.empty();
        }
        return Optional.of(name + " ranges from " + words(lines.getFirst()) + " to " + words(lines.getLast()) + ".");
    }

    private static String words(Line line) {
        return line.part + " (" + NumberText.withMargin(line.speed.ratio()) + ")";
    }
}
