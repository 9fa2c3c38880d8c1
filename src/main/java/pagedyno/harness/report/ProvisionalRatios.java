package pagedyno.harness.report;

import static java.util.Objects.requireNonNull;

import java.util.List;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.NumberText;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.Run;

/** The ratios of a run that is still going on, short and narrow enough to be redrawn in place on any terminal. */
public final class ProvisionalRatios {
    private static final int MOST_ROWS = 16;

    private ProvisionalRatios() {}

    /** Is empty where no row has a ratio. */
    public static String of(Run run) {
        List<List<Row>> lines = Lists.grouped(
                Lists.where(run.rows(), row -> row.speedup() != null),
                row -> List.of(row.impl(), row.key().data()));
        if (lines.isEmpty()) {
            return "";
        }
        List<Case> timed = lines.stream().map(rows -> rows.getFirst().key()).toList();
        Table.Builder<List<Row>> table = new Table.Builder<>(
                        lines.stream().limit(MOST_ROWS).toList())
                .label("", rows -> rows.getFirst().impl())
                .label("on", rows -> rows.getFirst().key().label(timed))
                .label(
                        "against",
                        rows -> requireNonNull(rows.getFirst().speedup()).over());
        lines.stream()
                .flatMap(List::stream)
                .map(Row::op)
                .distinct()
                .forEach(op -> table.column(
                        op,
                        "",
                        rows -> rows.stream()
                                .filter(row -> row.op().equals(op))
                                .map(row -> NumberText.withMargin(
                                        requireNonNull(row.speedup()).ratio()))
                                .findFirst()
                                .orElse("")));
        int rounds = run.rounds();
        return TextTable.plain(
                        table.titled("Provisional speed, after " + NumberText.count(rounds, "round") + "."
                                + (rounds < 2 ? "" : " Ctrl-C stops here and keeps it.")),
                        Integer.MAX_VALUE)
                + (lines.size() > MOST_ROWS ? "and " + (lines.size() - MOST_ROWS) + " more\n" : "");
    }
}
