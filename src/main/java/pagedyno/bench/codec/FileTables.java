package pagedyno.bench.codec;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.List;
import pagedyno.harness.report.Rows;
import pagedyno.harness.report.SpeedTable;
import pagedyno.harness.report.Table;
import pagedyno.harness.result.Intervals;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.NumberText;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.Sizes;
import pagedyno.harness.result.Speedup;
import pagedyno.input.corpus.Shapes;

/** How each codec does on each of the user's files, or on each shape. A blend hides the one on which a codec loses. */
final class FileTables {
    private FileTables() {}

    private record OnFile(Row row, String file, Sizes sizes, Speedup speed) {}

    static boolean hasShapes(Row row) {
        return row.workload().equals(Shapes.WORKLOAD);
    }

    private static String unit(List<Row> rows) {
        return Lists.distinct(
                        rows, row -> hasShapes(row) ? "shape" : row.files().isEmpty() ? "" : "file")
                .stream()
                .filter(word -> !word.isEmpty())
                .collect(joining(" or "));
    }

    /** Worst first. */
    private static List<OnFile> ranked(Row row) {
        return (hasShapes(row) ? row.kinds() : row.files())
                .entrySet().stream()
                        .filter(file -> file.getValue().speedup() != null)
                        .map(file -> new OnFile(
                                row,
                                shortName(file.getKey(), row),
                                file.getValue(),
                                requireNonNull(file.getValue().speedup())))
                        .sorted(Comparator.comparingDouble(one -> one.speed.value()))
                        .toList();
    }

    /** The last part of a path, where no other file of the row ends in the same. */
    private static String shortName(String file, Row row) {
        String end = file.substring(Math.max(0, file.lastIndexOf('/')));
        return row.files().keySet().stream()
                                .filter(other -> other.endsWith(end))
                                .count()
                        == 1
                ? end.replace("/", "")
                : file;
    }

    /** A line for each row that has a peer and several files. */
    static Table summary(List<Row> rows) {
        return new Table.Builder<>(rows.stream()
                        .map(FileTables::ranked)
                        .filter(files -> files.size() > 1)
                        .toList())
                .groupedBy(files -> "against " + files.getFirst().speed.over())
                .label("", files -> Rows.name(files.getFirst().row, rows))
                .column(
                        "median",
                        "the speed on the median " + unit(rows)
                                + "; at most 20 count, those with most pages in the sample",
                        files -> NumberText.figure(Intervals.median(files.stream()
                                        .map(one -> one.speed.value())
                                        .toList()))
                                + "x")
                .column(
                        "worst",
                        "the speed where it is lowest, ± its 95% margin",
                        files -> NumberText.withMargin(files.getFirst().speed.ratio()))
                .label("on", files -> files.getFirst().file)
                .titled("Speed on a single " + unit(rows));
    }

    static Table everyFile(List<Row> rows) {
        return new Table.Builder<>(
                        rows.stream().flatMap(row -> ranked(row).stream()).toList())
                .groupedBy(one -> Rows.name(one.row, rows) + ", against " + one.speed.over())
                .label(unit(rows), OnFile::file)
                .share("size", "", one -> one.sizes.ratio())
                .column(
                        "CPU time",
                        "",
                        one -> NumberText.duration(
                                requireNonNull(one.sizes.cpuNanosPerOp()).value()))
                .column("speed", SpeedTable.SPEED, one -> NumberText.withMargin(one.speed.ratio()))
                .titled("Speed by " + unit(rows) + ", worst first");
    }
}
