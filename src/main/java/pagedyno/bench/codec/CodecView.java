package pagedyno.bench.codec;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import pagedyno.harness.report.Best;
import pagedyno.harness.report.Chart;
import pagedyno.harness.report.Figure;
import pagedyno.harness.report.Rows;
import pagedyno.harness.report.SpeedTable;
import pagedyno.harness.report.SuiteView;
import pagedyno.harness.report.Table;
import pagedyno.harness.result.CommonMetric;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.NumberText;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.Run;
import pagedyno.harness.result.Sizes;
import pagedyno.harness.result.Speedup;
import pagedyno.harness.suite.Suite;
import pagedyno.input.corpus.BuiltinPages;
import pagedyno.input.corpus.Shapes;

/** Shows a {@code codec} run. */
final class CodecView implements SuiteView {
    private static final Figure SIZE =
            Figure.of("size", "bytes stored, as a share of the input", CommonMetric.SIZE_RATIO, NumberText::percent);
    private static final Figure STORED = Figure.count("bytes\nstored", "", CommonMetric.OUTPUT_BYTES);

    @Override
    public String subject(Run run) {
        List<List<Row>> sets = Rows.byData(run.rows());
        return (sets.size() == 1 ? "" : "Compression of " + sets.size() + " sets of data. The first is ")
                + data(run.rows().getFirst()) + "."
                + Rows.introduce(run, "PostgreSQL's own C", "pglz-native")
                + Rows.introduce(run, "Newer builds of the libraries that it links", "lz4-native", "zstd3-native");
    }

    /** Such as "1,016 PostgreSQL pages of 8 KB, without their free space, one at a time". */
    static String data(Row row) {
        return blocks(row) + (CodecCatalogue.isOffHeap(row.key()) ? ", off the heap" : "");
    }

    private static String blocks(Row row) {
        long count = (long) row.metric(CodecMetric.PAGES);
        String cut = row.params().getOrDefault("cut", "page");
        if (row.workload().equals(Shapes.WORKLOAD)) {
            return NumberText.count(count, "block") + " of " + (cut.equals("page") ? "8KB" : cut)
                    + (cut.matches("\\d+") ? " bytes" : "") + " in "
                    + row.kinds().size() + " shapes that tables seldom have";
        }
        if (!cut.equals("page")) {
            return cut.equals("file")
                    ? NumberText.count(count, "file") + " of yours, each in one call"
                    : NumberText.count(count, "block") + " of up to " + cut + (cut.matches("\\d+") ? " bytes" : "")
                            + ", cut from your files";
        }
        String blocks = row.key().param("blocks");
        return NumberText.count(count, "PostgreSQL page") + " of 8 KB"
                + switch (row.workload()) {
                    case BuiltinPages.ALL -> "";
                    case Suite.INPUT -> " from your input";
                    default -> " (" + row.workload() + ")";
                }
                + (row.key().param("hole").equals("keep") ? " with" : " without") + " their hole (free space), "
                + (blocks.equals("1") ? "one" : blocks) + " at a time";
    }

    /** What sets a row's data apart from that of the others, such as "heap, blocks=2". */
    private static String difference(Row row, List<Row> all) {
        return Stream.concat(
                        Stream.of(row.workload())
                                .filter(workload -> all.stream()
                                        .anyMatch(other -> !other.workload().equals(workload))),
                        row.params().entrySet().stream()
                                .filter(param -> all.stream()
                                        .anyMatch(other -> !param.getValue()
                                                .equals(other.params().get(param.getKey()))))
                                .map(String::valueOf))
                .collect(joining(", "));
    }

    static String unit(List<Row> rows) {
        return rows.stream()
                        .allMatch(
                                row -> row.params().getOrDefault("cut", "page").equals("page")
                                        && !row.workload().equals(Shapes.WORKLOAD))
                ? "page"
                : "block";
    }

    @Override
    public List<Table> tables(Run run) {
        List<Row> rows = Rows.shown(run);
        SpeedTable table = new SpeedTable(rows, unit(rows), row -> difference(row, rows));
        if (run.rounds() == 0) {
            return List.of(table.build("", Figure.MEGABYTES, SIZE, STORED));
        }
        return List.of(
                table.build("", Figure.MEGABYTES, SIZE),
                FileTables.summary(rows),
                javaOverC(Lists.where(rows, row -> overItsC(row).isPresent())));
    }

    private static Optional<Speedup> overItsC(Row row) {
        return row.speedups().stream()
                .filter(ratio -> ratio.over().equals(CodecCatalogue.SAME_IN_C.get(row.impl())))
                .findFirst();
    }

    private static Table javaOverC(List<Row> twins) {
        boolean oneSet = Rows.byData(twins).size() == 1;
        Table.Builder<List<Row>> table = new Table.Builder<>(Lists.grouped(twins, row -> data(row) + row.impl()))
                .groupedBy(line -> oneSet ? "" : difference(line.getFirst(), twins))
                .label("Java", line -> line.getFirst().impl())
                .label("C", line -> overItsC(line.getFirst()).orElseThrow().over());
        Lists.distinct(twins, Row::op)
                .forEach(op -> table.column(
                        op,
                        "",
                        line -> Rows.doing(line, op).stream()
                                .map(row -> NumberText.withMargin(
                                        overItsC(row).orElseThrow().ratio()))
                                .collect(joining())));
        return table.titled(
                "What the JVM costs: the speed of the Java over that of our C, with the same design and bytes");
    }

    @Override
    public List<String> conclusion(Run run) {
        List<Row> rows = Lists.where(Rows.shown(run), row -> !row.impl().equals(CodecCatalogue.COPY));
        boolean hasOwnFormats = rows.stream().anyMatch(row -> row.impl().matches("page-(fast|small)"));
        return Lists.present(
                Best.least("Smallest", rows, row -> row.metric(CommonMetric.SIZE_RATIO), SIZE.text())
                        .map(line -> line + (hasOwnFormats ? " PostgreSQL cannot read the page-* formats." : "")),
                Best.fastest("Fastest to compress", Rows.doing(rows, CodecCatalogue.COMPRESS)),
                fastestDecoder(Rows.timed(Rows.doing(rows, CodecCatalogue.DECOMPRESS))));
    }

    /** A decoder is timed only on what it and its peers stored compressed. Rows with the same mean input had the same pages. */
    private static Optional<String> fastestDecoder(List<Row> decoders) {
        Function<Row, Object> pages = row -> Math.round(row.metric(CommonMetric.MEGABYTES_PER_SECOND)
                * requireNonNull(row.nanosPerOp()).value()
                / 10);
        List<Row> alike = Rows.byData(decoders).stream()
                .flatMap(set -> {
                    Row fastest = Collections.min(set, Comparator.comparingDouble(Row::cpuNanos));
                    return set.stream().filter(row -> pages.apply(row).equals(pages.apply(fastest)));
                })
                .toList();
        return Best.fastest(
                "Fastest to decompress"
                        + (alike.size() < decoders.size()
                                ? ", of those that were timed on the same " + unit(decoders) + "s"
                                : ""),
                alike);
    }

    @Override
    public List<Table> details(Run run) {
        List<List<Row>> sets = Rows.byData(run.rows());
        List<Table> tables = new ArrayList<>();
        for (List<Row> rows : sets) {
            String where = sets.size() == 1 ? "" : ": " + data(rows.getFirst());
            tables.add(everyCodec(rows).titled("Every codec, timed or not" + where));
            if (rows.getFirst().kinds().size() > 1 && !FileTables.hasShapes(rows.getFirst())) {
                tables.add(byKind(
                                Rows.oncePerData(rows),
                                "bytes stored, as a share of the input",
                                kind -> NumberText.percent(kind.ratio()))
                        .titled("Size by kind of page" + where));
                for (List<Row> timed : Rows.byWork(Lists.where(
                        rows, row -> row.kinds().values().stream().anyMatch(kind -> kind.cpuNanosPerOp() != null)))) {
                    String op = timed.getFirst().op();
                    tables.add(byKind(
                                    timed,
                                    "CPU µs for one page",
                                    kind -> kind.cpuNanosPerOp() == null
                                            ? ""
                                            : NumberText.figure(
                                                    kind.cpuNanosPerOp().value() / 1000))
                            .titled("CPU time to " + op + ", by kind of page" + where));
                    tables.add(byKind(
                                    Lists.where(timed, row -> row.speedup() != null),
                                    "peer's CPU time over this codec's, ± its 95% margin",
                                    kind -> kind.speedup() == null
                                            ? ""
                                            : NumberText.withMargin(
                                                    kind.speedup().ratio()))
                            .titled("Speed to " + op + ", by kind of page" + where));
                }
            }
        }
        tables.add(FileTables.everyFile(run.rows()));
        tables.addAll(SpeedTable.details(run));
        return tables;
    }

    private static Table.Builder<CodecLine> everyCodec(List<Row> rows) {
        return new Table.Builder<>(CodecLine.of(rows))
                .label("", CodecLine::impl)
                .label("runs as", line -> Rows.runsAs(line.any()))
                .figures(
                        CodecLine::any,
                        SIZE,
                        STORED,
                        Figure.percent(
                                "left\nas is",
                                unit(rows) + "s that did not shrink enough, and are stored uncompressed",
                                CodecMetric.REFUSED_PERCENT),
                        Figure.of(
                                "same\nbytes",
                                "blocks that it writes byte for byte as the codec that defines its format",
                                CodecMetric.IDENTICAL_PERCENT,
                                percent -> NumberText.percent(Math.floor(10 * percent) / 1000)))
                .count(
                        "pays off\nbelow MB/s",
                        "on a slower device, compressing takes less time than writing the bytes that it saves",
                        line -> line.competes() ? line.breakEven() : Double.NaN);
    }

    private static Table.Builder<Row> byKind(List<Row> rows, String meaning, Function<Sizes, String> text) {
        Table.Builder<Row> table =
                new Table.Builder<>(rows).label("codec", "each column has the " + meaning, Row::impl);
        rows.stream()
                .flatMap(row -> row.kinds().keySet().stream())
                .distinct()
                .forEach(kind -> table.column(
                        kind,
                        "",
                        row -> Optional.ofNullable(row.kinds().get(kind))
                                .map(text)
                                .orElse("")));
        return table;
    }

    @Override
    public List<Chart> charts(Run run) {
        return CodecCharts.of(run);
    }
}
