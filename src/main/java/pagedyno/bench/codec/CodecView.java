package pagedyno.bench.codec;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import pagedyno.harness.Suite;
import pagedyno.report.Chart;
import pagedyno.report.Rows;
import pagedyno.report.SuiteView;
import pagedyno.report.Table;
import pagedyno.result.CommonMetric;
import pagedyno.result.NumberText;
import pagedyno.result.Row;
import pagedyno.result.Run;
import pagedyno.result.Sizes;
import pagedyno.result.Speedup;

/** Shows a {@code codec} run. */
final class CodecView implements SuiteView {
    @Override
    public List<Table> tables(Run run) {
        List<Table> tables = new ArrayList<>();
        for (List<Row> group : Rows.byData(run.rows())) {
            tables.add(table(CodecLine.of(group)));
            if (group.getFirst().workload().equals(Suite.INPUT)
                    && group.getFirst().kinds().size() > 1) {
                tables.addAll(byKind(group));
            }
        }
        return tables;
    }

    /** Sizes by kind of page, and speeds where they were timed apart. */
    private static List<Table> byKind(List<Row> group) {
        List<Table> tables = new ArrayList<>();
        Set<String> kinds = group.getFirst().kinds().keySet();
        Table.Builder<CodecLine> sizes = new Table.Builder<>(CodecLine.of(group)).label("codec", CodecLine::impl);
        kinds.forEach(kind ->
                sizes.column(kind, line -> cell(line.any(), kind, one -> NumberText.fixed(one.ratio(), 3))));
        tables.add(sizes.column(
                        "refused", line -> NumberText.percent(line.any().metric(CodecMetric.REFUSED_PERCENT) / 100))
                .column(
                        "pays off\nbelow MB/s",
                        line -> NumberText.count(line.competes() ? line.breakEven() : Double.NaN))
                .titled("Size by kind of page: " + Rows.data(group.getFirst())));
        for (List<Row> rows : Rows.byWork(Rows.where(
                group, row -> row.kinds().values().stream().anyMatch(one -> one.cpuNanosPerOp() != null)))) {
            Table.Builder<Row> speeds = new Table.Builder<>(rows).label("codec", Row::impl);
            kinds.forEach(kind -> speeds.column(
                            kind + "\nus/pg",
                            row -> cell(
                                    row,
                                    kind,
                                    one -> NumberText.figure(
                                            one.cpuNanosPerOp() == null
                                                    ? Double.NaN
                                                    : one.cpuNanosPerOp().value() / 1000)))
                    .column(
                            "over\npeer",
                            row -> cell(
                                    row,
                                    kind,
                                    one -> NumberText.ratio(one.speedup()).replaceAll("[()]", ""))));
            tables.add(speeds.titled("CPU time and speed by kind of page: " + Rows.work(rows.getFirst())));
        }
        return tables;
    }

    private static String cell(Row row, String kind, Function<Sizes, String> text) {
        return Optional.ofNullable(row.kinds().get(kind)).map(text).orElse(NumberText.NONE);
    }

    private static Table table(List<CodecLine> lines) {
        Row first = lines.getFirst().any();
        boolean untimed = lines.stream().flatMap(line -> line.rows().stream()).noneMatch(Row::timed);
        Table.Builder<CodecLine> table = new Table.Builder<>(lines)
                .label("codec", line -> line.impl() + (line.isOnFront(lines) ? "*" : "") + line.marks())
                .label("via", line -> Rows.binding(line.any()))
                .column("size", line -> NumberText.fixed(line.size(), 3));
        if (untimed) {
            table.column("bytes", line -> NumberText.count(line.any().metric(CommonMetric.OUTPUT_BYTES)))
                    .column(
                            "refused",
                            line -> NumberText.percent(line.any().metric(CodecMetric.REFUSED_PERCENT) / 100));
        }
        for (String op : List.of("compress", "decompress")) {
            table.column(
                            (op.equals("compress") ? "comp." : "dec.") + "\nMB/s",
                            line -> NumberText.count(
                                    line.figure(op, row -> row.metric(CommonMetric.MEGABYTES_PER_SECOND))))
                    .column("CPU\nus/pg", line -> NumberText.figure(line.figure(op, Row::cpuNanos) / 1000))
                    .column(
                            "speed over\nnative peer",
                            line -> line.row(op)
                                    .map(row -> NumberText.ratio(row.speedup()).replaceAll("[()]", ""))
                                    .orElse(NumberText.NONE));
        }
        return table.column("CPU\n%", line -> NumberText.count(line.highest(CommonMetric.CPU_PERCENT)))
                .column("new\nB/pg", line -> NumberText.count(line.highest(CommonMetric.ALLOCATED_BYTES_PER_OP)))
                .titled(Rows.data(first) + ": " + NumberText.count((long) first.metric(CodecMetric.PAGES), "page")
                        + ", " + NumberText.count(first.metric(CommonMetric.INPUT_BYTES)) + " bytes");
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
                .map(line -> " " + line.impl() + " compresses fastest, in " + NumberText.duration(line.compressNanos())
                        + " a page, to " + NumberText.percent(line.size()) + ".")
                .orElse("");
        sentences.add((groups.size() > 1 ? "On " + Rows.data(smallest.any()) + ", " : "") + smallest.impl()
                + " stores least: " + NumberText.percent(smallest.size()) + " of the input." + fastest);
        for (String op : List.of(CodecCatalogue.COMPRESS, CodecCatalogue.DECOMPRESS)) {
            List<Row> java = Rows.where(groups.getFirst(), row -> row.op().equals(op) && row.inJava());
            String wins = ratios(java, ratio -> ratio.low() > 1);
            String losses = ratios(java, ratio -> ratio.high() < 1);
            if (!wins.isEmpty() || !losses.isEmpty()) {
                sentences.add("Java " + op + "es " + (wins.isEmpty() ? "" : "faster in " + wins)
                        + (wins.isEmpty() || losses.isEmpty() ? "" : "; and ")
                        + (losses.isEmpty() ? "" : "slower in " + losses) + ".");
            }
        }
        lines.stream()
                .filter(line -> line.any().metric(CodecMetric.IDENTICAL_PERCENT) >= 0)
                .forEach(line -> sentences.add(line.impl()
                        + " writes the same bytes as the native codec of its format on "
                        + NumberText.percent(Math.floor(10 * line.any().metric(CodecMetric.IDENTICAL_PERCENT)) / 1000)
                        + " of the blocks."));
        String refusals = lines.stream()
                .filter(line -> line.any().timed() && line.any().metric(CodecMetric.REFUSED_PERCENT) > 0)
                .map(line ->
                        line.impl() + " " + NumberText.percent(line.any().metric(CodecMetric.REFUSED_PERCENT) / 100))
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

    private static String ratios(List<Row> rows, Predicate<Speedup> wanted) {
        return rows.stream()
                .filter(row -> row.speedups().stream().anyMatch(wanted))
                .map(row -> row.impl()
                        + row.speedups().stream()
                                .filter(wanted)
                                .map(ratio -> NumberText.figure(ratio.value()) + "x " + ratio.over())
                                .collect(joining(", ", " (", ")")))
                .collect(joining(", "));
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
                                + NumberText.change(row.metric(CommonMetric.OUTPUT_BYTES)
                                                / line.any().metric(CommonMetric.OUTPUT_BYTES)
                                        - 1)))
                .collect(joining(", "));
        return Optional.of("From " + first.params().get("blocks") + " to "
                + sweep.getLast().getFirst().params().get("blocks") + " pages a call, the bytes stored change by: "
                + changes + ".");
    }

    @Override
    public List<Table> moreTables(Run run) {
        List<Table> tables = new ArrayList<>();
        Rows.byData(run.rows()).stream()
                .filter(group -> !group.getFirst().workload().equals(Suite.INPUT)
                        || group.getFirst().kinds().size() < 2)
                .forEach(group -> tables.addAll(byKind(group)));
        List<List<String>> further = run.rows().stream()
                .flatMap(row -> row.otherSpeedups().stream()
                        .map(ratio -> List.of(row.impl(), Rows.work(row), ratio.over(), NumberText.ratio(ratio))))
                .toList();
        if (!further.isEmpty()) {
            tables.add(new Table("Speed over further peers", List.of("codec", "work", "peer", "speed"), 3, further));
        }
        return tables;
    }

    @Override
    public List<Chart> charts(Run run) {
        return CodecCharts.of(run);
    }
}
