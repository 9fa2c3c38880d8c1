package pagedyno.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import pagedyno.report.Chart.Axis;
import pagedyno.report.Chart.Point;
import pagedyno.report.Chart.Series;
import pagedyno.report.Chart.Style;
import pagedyno.result.Row;
import pagedyno.result.Run;
import pagedyno.result.Words;

/** Shows a {@code codec} run. */
final class CodecView implements SuiteView {
    @Override
    public List<Table> tables(Run run) {
        return Rows.byData(run.rows()).stream()
                .map(CodecLine::of)
                .map(CodecView::table)
                .toList();
    }

    private static Table table(List<CodecLine> lines) {
        Row first = lines.getFirst().any();
        boolean untimed = lines.stream().flatMap(line -> line.rows().stream()).noneMatch(Row::timed);
        Table.Builder<CodecLine> table = new Table.Builder<>(lines)
                .label("codec", line -> line.impl() + (line.isOnFront(lines) ? "*" : ""))
                .label("via", line -> Rows.binding(line.any()))
                .column("size", line -> Words.fixed(line.size(), 3));
        if (untimed) {
            table.column("bytes", line -> Words.count(line.any().metric("outputBytes")))
                    .column("refused", line -> Words.percent(line.any().metric("refusedPercent") / 100));
        }
        for (String op : List.of("compress", "decompress")) {
            table.column(
                            (op.equals("compress") ? "comp." : "dec.") + "\nMB/s",
                            line -> Words.count(line.figure(op, row -> row.metric("megabytesPerSecond"))))
                    .column("CPU\nus/pg", line -> Words.figure(line.figure(op, Row::cpuNanos) / 1000))
                    .column(
                            "speed over\nnative peer",
                            line -> line.row(op)
                                    .map(row -> Words.ratio(row.speedup()).replaceAll("[()]", ""))
                                    .orElse(Words.NONE));
        }
        return table.column("CPU\n%", line -> Words.count(line.highest("cpuPercent")))
                .column("new\nB/pg", line -> Words.count(line.highest("allocatedBytesPerOp")))
                .titled(Rows.data(first) + ": " + Words.count((long) first.metric("pages"), "page") + ", "
                        + Words.count(first.metric("inputBytes")) + " bytes");
    }

    @Override
    public String legend(Run run) {
        if (run.rows().stream().noneMatch(Row::timed)) {
            return "Size is bytes stored over bytes in. A refused page is stored as it is.";
        }
        return "Size is bytes stored over bytes in. Speed is the peer's CPU time over the row's, with its 95% interval."
                + " New is Java heap allocated. * No other timed codec is both as small and faster to compress."
                + (run.rows().stream().allMatch(Row::timed)
                        ? ""
                        : " --thorough or --impl times the rows that have only a size.");
    }

    @Override
    public List<String> findings(Run run) {
        List<List<Row>> groups = Rows.byData(run.rows());
        List<CodecLine> lines = CodecLine.of(groups.getFirst());
        List<String> sentences = new ArrayList<>();
        CodecLine smallest = Collections.min(lines, Comparator.comparingDouble(CodecLine::size));
        String fastest = lines.stream()
                .filter(CodecLine::competes)
                .min(Comparator.comparingDouble(CodecLine::compressNanos))
                .map(line -> " " + line.impl() + " compresses fastest, in " + Words.duration(line.compressNanos())
                        + " a page, to " + Words.percent(line.size()) + ".")
                .orElse("");
        sentences.add((groups.size() > 1 ? "On " + Rows.data(smallest.any()) + ", " : "") + smallest.impl()
                + " stores least: " + Words.percent(smallest.size()) + " of the input." + fastest);
        for (String op : List.of("compress", "decompress")) {
            String winners = groups.getFirst().stream()
                    .filter(row -> row.op().equals(op)
                            && row.inJava()
                            && row.speedup() != null
                            && row.speedup().low() > 1)
                    .map(row -> row.impl() + " ("
                            + Words.figure(requireNonNull(row.speedup()).value()) + "x "
                            + row.speedup().over() + ")")
                    .collect(joining(", "));
            if (!winners.isEmpty()) {
                sentences.add("Java " + op + "es faster than its native peer in " + winners + ".");
            }
        }
        String refusals = lines.stream()
                .filter(line -> line.any().timed() && line.any().metric("refusedPercent") > 0)
                .map(line -> line.impl() + " " + Words.percent(line.any().metric("refusedPercent") / 100))
                .collect(joining(", "));
        if (!refusals.isEmpty()) {
            sentences.add("Pages refused, and stored as they are: " + refusals + ".");
        }
        if (run.rows().stream().anyMatch(row -> row.timed() && row.inJava())
                && run.rows().stream().allMatch(row -> row.speedup() == null)) {
            sentences.add("For a ratio, name the native peer in --impl too.");
        }
        blockSweep(groups).ifPresent(sentences::add);
        return sentences;
    }

    /** Answers "single block or multiple blocks", where the run swept that. */
    private static Optional<String> blockSweep(List<List<Row>> groups) {
        Row first = groups.getFirst().getFirst();
        List<List<Row>> sweep = groups.stream()
                .filter(group -> group.getFirst().workload().equals(first.workload())
                        && Objects.equals(
                                group.getFirst().params().get("hole"),
                                first.params().get("hole")))
                .toList();
        if (sweep.size() < 2) {
            return Optional.empty();
        }
        String changes = CodecLine.of(sweep.getFirst()).stream()
                .filter(line -> line.size() < 1)
                .flatMap(line -> Rows.named(sweep.getLast(), line.impl()).stream()
                        .map(row -> row.impl() + " "
                                + Words.change(
                                        row.metric("outputBytes") / line.any().metric("outputBytes") - 1)))
                .collect(joining(", "));
        return Optional.of("From " + first.params().get("blocks") + " to "
                + sweep.getLast().getFirst().params().get("blocks") + " pages a call, the bytes stored change by: "
                + changes + ".");
    }

    @Override
    public List<Table> moreTables(Run run) {
        List<Table> tables = new ArrayList<>();
        for (List<Row> group : Rows.byData(run.rows())) {
            Table.Builder<CodecLine> table = new Table.Builder<>(CodecLine.of(group)).label("codec", CodecLine::impl);
            for (String kind : group.getFirst().kinds().keySet()) {
                table.column(
                        kind,
                        line -> Optional.ofNullable(line.any().kinds().get(kind))
                                .map(sizes -> Words.fixed(sizes.ratio(), 3))
                                .orElse(Words.NONE));
            }
            tables.add(table.column("refused", line -> Words.percent(line.any().metric("refusedPercent") / 100))
                    .column(
                            "pays off below, MB/s",
                            line -> Words.count(line.competes() ? line.breakEven() : Double.NaN))
                    .titled("Size by kind of page: " + Rows.data(group.getFirst())));
        }
        return tables;
    }

    @Override
    public List<Chart> charts(Run run) {
        List<Chart> charts = new ArrayList<>();
        for (List<Row> group : Rows.byData(run.rows())) {
            List<CodecLine> all = CodecLine.of(group);
            List<CodecLine> lines = all.stream().filter(CodecLine::competes).toList();
            if (lines.isEmpty()) {
                charts.add(Charts.bars(
                        "Size: " + Rows.data(group.getFirst()),
                        "Shorter is better.",
                        "bytes stored over bytes in",
                        all.stream()
                                .sorted(Comparator.comparingDouble(CodecLine::size))
                                .map(CodecLine::any)
                                .toList(),
                        Row::impl,
                        row -> row.metric("sizeRatio")));
            } else {
                charts.add(sizeAgainstSpeed(lines));
                charts.add(deviceChart(lines));
            }
        }
        charts.addAll(Charts.cpuBars(run, "page"));
        return charts;
    }

    private static Chart sizeAgainstSpeed(List<CodecLine> lines) {
        Function<Row, Point> point = row -> Point.at(
                row.impl(),
                1e3 * row.metric("inputBytes") / row.metric("pages") / row.cpuNanos(),
                row.metric("sizeRatio"));
        Function<CodecLine, Row> compress = line -> line.row("compress").orElseThrow();
        List<Series> series = new ArrayList<>(
                Charts.javaAndNative(lines.stream().map(compress).toList(), point));
        series.add(new Series(
                "Pareto front",
                Style.GUIDE,
                lines.stream()
                        .filter(line -> line.isOnFront(lines))
                        .map(compress.andThen(point))
                        .sorted(Comparator.comparingDouble(Point::x))
                        .toList()));
        return new Chart(
                "Size against speed: " + Rows.data(lines.getFirst().any()),
                "Lower and further right is better. No codec beats those on the dashed line on both counts.",
                new Axis("MB compressed per CPU second", true),
                new Axis("bytes stored over bytes in", false),
                series);
    }

    private static Chart deviceChart(List<CodecLine> lines) {
        List<Double> speeds = IntStream.rangeClosed(8, 32)
                .mapToObj(step -> Math.pow(10, step / 8.0))
                .toList();
        double raw = lines.getFirst().perPage("inputBytes");
        List<Series> series = new ArrayList<>();
        for (CodecLine line : lines) {
            List<Point> points = Stream.concat(
                            speeds.stream(), Stream.of(line.breakEven()).filter(speed -> speed > 10 && speed < 1e4))
                    .sorted()
                    .map(speed -> Point.at(
                            speed == line.breakEven() ? "stops paying off" : "",
                            speed,
                            line.compressNanos() / 1e3 + line.perPage("outputBytes") / speed))
                    .toList();
            series.add(new Series(line.impl(), Style.LINE, points));
        }
        series.add(new Series(
                "uncompressed",
                Style.GUIDE,
                speeds.stream().map(speed -> Point.at("", speed, raw / speed)).toList()));
        return new Chart(
                "Time to compress and write a page: "
                        + Rows.data(lines.getFirst().any()),
                "A codec pays off while it stays under the dashed line; its dot marks where it stops. So a codec can win on a disk and lose on tmpfs.",
                new Axis("speed of the device, MB/s", true),
                new Axis("microseconds a page", true),
                series);
    }
}
