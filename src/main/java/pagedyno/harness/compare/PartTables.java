package pagedyno.harness.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import pagedyno.harness.report.PartSpeed;
import pagedyno.harness.report.Table;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.NumberText;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.Run;
import pagedyno.harness.result.Sizes;
import pagedyno.harness.result.Verdict;

/** Says where a change came from: by kind of data, and by file. */
final class PartTables {
    private PartTables() {}

    private static List<PartSpeed> ranked(Row row, Map<String, Sizes> parts) {
        return parts.size() > 1 ? PartSpeed.ranked(row, parts) : List.of();
    }

    static Table table(Run run, Function<Row, String> name, String unit, Function<Row, Map<String, Sizes>> parts) {
        List<PartSpeed> lines = new ArrayList<>();
        run.rows().forEach(row -> lines.addAll(ranked(row, parts.apply(row))));
        return new Table.Builder<>(lines)
                .groupedBy(part -> name.apply(part.row()))
                .label(unit, PartSpeed::name)
                .column("CPU B", "", PartSpeed::cpuTime)
                .column("speed of B", "", part -> NumberText.ratio(part.speed()))
                .titled("The change by " + unit + ", worst first");
    }

    /** Names the parts that are slower, though their row is not; and for a row that has changed, where it did most. */
    static Optional<String> sentence(Row row, String name, double threshold) {
        List<PartSpeed> parts = ranked(row, row.files().size() > 1 ? row.files() : row.kinds());
        List<PartSpeed> harmed =
                Lists.where(parts, part -> Verdict.of(part.speed().ratio(), threshold) == Verdict.SLOWER);
        if (row.verdict() != Verdict.SLOWER && !harmed.isEmpty()) {
            return Optional.of("But " + name + " is slower on " + Lists.joined(harmed, PartTables::words) + ".");
        }
        if (parts.isEmpty() || (row.verdict() != Verdict.SLOWER && row.verdict() != Verdict.FASTER)) {
            return Optional.empty();
        }
        return Optional.of(name + " ranges from " + words(parts.getFirst()) + " to " + words(parts.getLast()) + ".");
    }

    private static String words(PartSpeed part) {
        return part.name() + " (" + NumberText.withMargin(part.speed()) + ")";
    }
}
