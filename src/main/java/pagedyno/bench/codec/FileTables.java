package pagedyno.bench.codec;

import java.util.List;
import pagedyno.harness.report.PartSpeed;
import pagedyno.harness.report.Rows;
import pagedyno.harness.report.SpeedTable;
import pagedyno.harness.report.Table;
import pagedyno.harness.result.Intervals;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.NumberText;
import pagedyno.harness.result.Row;
import pagedyno.input.corpus.Shapes;

/** How each codec does on each of the user's files, or on each shape. */
final class FileTables {
    private FileTables() {}

    static boolean hasShapes(Row row) {
        return row.workload().equals(Shapes.WORKLOAD);
    }

    private static String unit(List<Row> rows) {
        List<Row> split =
                Lists.where(rows, row -> hasShapes(row) || !row.files().isEmpty());
        return String.join(" or ", Lists.distinct(split, row -> hasShapes(row) ? "shape" : "file"));
    }

    private static List<PartSpeed> ranked(Row row) {
        return PartSpeed.ranked(row, hasShapes(row) ? row.kinds() : row.files());
    }

    /** The last part of a path, where no other file of the row ends in the same. */
    private static String shortName(PartSpeed file) {
        String end = file.name().substring(Math.max(0, file.name().lastIndexOf('/')));
        List<String> alike = Lists.where(file.row().files().keySet(), other -> other.endsWith(end));
        return alike.size() == 1 ? end.replace("/", "") : file.name();
    }

    /** A line for each row that has a peer and several files. */
    static Table summary(List<Row> rows) {
        return new Table.Builder<>(Lists.where(rows, row -> ranked(row).size() > 1))
                .groupedBy(row -> "against " + worst(row).speed().over())
                .label("", row -> Rows.name(row, rows))
                .column(
                        "median",
                        "the speed on the median " + unit(rows)
                                + "; at most 20 count, those with most pages in the sample",
                        FileTables::median)
                .column(
                        "worst",
                        "the speed where it is lowest, ± its 95% margin",
                        row -> NumberText.withMargin(worst(row).speed()))
                .label("on", row -> shortName(worst(row)))
                .titled("Speed on a single " + unit(rows));
    }

    private static PartSpeed worst(Row row) {
        return ranked(row).getFirst();
    }

    private static String median(Row row) {
        List<Double> speeds =
                ranked(row).stream().map(one -> one.speed().value()).toList();
        return NumberText.figure(Intervals.median(speeds)) + "x";
    }

    static Table everyFile(List<Row> rows) {
        List<PartSpeed> files =
                rows.stream().flatMap(row -> ranked(row).stream()).toList();
        return new Table.Builder<>(files)
                .groupedBy(one ->
                        Rows.name(one.row(), rows) + ", against " + one.speed().over())
                .label(unit(rows), FileTables::shortName)
                .share("size", "", one -> one.sizes().ratio())
                .column("CPU time", "", PartSpeed::cpuTime)
                .column("speed", SpeedTable.SPEED, one -> NumberText.withMargin(one.speed()))
                .titled("Speed by " + unit(rows) + ", worst first");
    }
}
