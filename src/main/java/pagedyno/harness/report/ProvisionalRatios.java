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
        List<Row> rows = Lists.where(run.rows(), row -> row.speedup() != null);
        List<Row> lines = Rows.oncePerData(rows);
        List<Case> timed = Lists.distinct(lines, Row::key);
        Table.Builder<Row> table = new Table.Builder<>(
                        lines.stream().limit(MOST_ROWS).toList())
                .label("", Row::impl)
                .label("on", row -> row.key().label(timed))
                .label("against", row -> requireNonNull(row.speedup()).over());
        for (String op : Lists.distinct(rows, Row::op)) {
            table.column(
                    op,
                    "",
                    line -> NumberText.withMargin(
                            run.find(line.key().withOp(op)).map(Row::speedup).orElse(null)));
        }
        String title = "Provisional speed, after " + NumberText.count(run.rounds(), "round") + "."
                + (run.rounds() < 2 ? "" : " Ctrl-C stops here and keeps it.");
        return TextTable.plain(table.titled(title), Integer.MAX_VALUE)
                + (lines.size() > MOST_ROWS ? "and " + (lines.size() - MOST_ROWS) + " more\n" : "");
    }
}
