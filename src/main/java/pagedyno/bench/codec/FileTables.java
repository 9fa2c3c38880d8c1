package pagedyno.bench.codec;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.List;
import pagedyno.harness.report.Rows;
import pagedyno.harness.report.SpeedTable;
import pagedyno.harness.report.Table;
import pagedyno.harness.result.Intervals;
import pagedyno.harness.result.NumberText;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.Sizes;
import pagedyno.harness.result.Speedup;

/** How each codec does on each of the user's files. A blend hides the file on which a codec loses. */
final class FileTables {
    private FileTables() {}

    private record OnFile(Row row, String file, Sizes sizes, Speedup speed) {}

    /** Worst first. */
    private static List<OnFile> ranked(Row row) {
        return row.files().entrySet().stream()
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
                        "the speed on the median file; at most 20 count, those with most pages in the sample",
                        files -> NumberText.figure(Intervals.median(files.stream()
                                        .map(one -> one.speed.value())
                                        .toList()))
                                + "x")
                .column(
                        "worst",
                        "",
                        files -> NumberText.withMargin(files.getFirst().speed.ratio()))
                .label("on", files -> files.getFirst().file)
                .titled("Speed on single files");
    }

    static Table everyFile(List<Row> rows) {
        return new Table.Builder<>(
                        rows.stream().flatMap(row -> ranked(row).stream()).toList())
                .groupedBy(one -> Rows.name(one.row, rows) + ", against " + one.speed.over())
                .label("file", OnFile::file)
                .share("size", "", one -> one.sizes.ratio())
                .column(
                        "CPU time",
                        "",
                        one -> NumberText.duration(
                                requireNonNull(one.sizes.cpuNanosPerOp()).value()))
                .column("speed", SpeedTable.SPEED, one -> NumberText.withMargin(one.speed.ratio()))
                .titled("Speed by file, worst first");
    }
}
