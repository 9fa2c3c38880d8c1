package pagedyno.bench.codec;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import pagedyno.bench.Details;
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
        List<String> words =
                new ArrayList<>(Lists.distinct(all, Row::workload).size() > 1 ? List.of(row.workload()) : List.of());
        words.addAll(Lists.where(
                row.key().settings(),
                one -> all.stream().anyMatch(other -> !other.key().settings().contains(one))));
        return String.join(", ", words);
    }

    static String unit(List<Row> rows) {
        Predicate<Row> hasPages = row -> CodecSuite.cutsPages(row.key()) && !FileTables.hasShapes(row);
        return rows.stream().allMatch(hasPages) ? "page" : "block";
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
        return Lists.find(row.speedups(), ratio -> ratio.over().equals(CodecCatalogue.SAME_IN_C.get(row.impl())));
    }

    private static Table javaOverC(List<Row> twins) {
        boolean oneSet = Rows.byData(twins).size() == 1;
        Table.Builder<List<Row>> table = new Table.Builder<>(
                        Lists.grouped(twins, row -> row.key().line()))
                .groupedBy(line -> oneSet ? "" : difference(line.getFirst(), twins))
                .label("Java", line -> line.getFirst().impl())
                .label("C", line -> overItsC(line.getFirst()).orElseThrow().over());
        for (String op : Lists.distinct(twins, Row::op)) {
            table.column(
                    op,
                    "",
                    line -> Lists.joined(
                            Rows.doing(line, op),
                            row -> NumberText.withMargin(overItsC(row).orElseThrow())));
        }
        return table.titled(
                "What the JVM costs: the speed of the Java over that of our C, with the same design and bytes");
    }

    @Override
    public List<String> conclusion(Run run) {
        List<Row> rows = Lists.where(Rows.shown(run), row -> !row.impl().equals(CodecCatalogue.COPY));
        boolean hasOwnFormats = rows.stream().anyMatch(row -> row.impl().matches("page-(fast|small)"));
        return Lists.present(
                Best.least("Smallest", rows, CommonMetric.SIZE_RATIO, SIZE.text())
                        .map(line -> line + (hasOwnFormats ? " PostgreSQL cannot read the page-* formats." : "")),
                Best.fastest("Fastest to compress", Rows.doing(rows, CodecCatalogue.COMPRESS)),
                fastestDecoder(Rows.timed(Rows.doing(rows, CodecCatalogue.DECOMPRESS))));
    }

    /** A decoder is timed only on what it and its peers stored compressed. Rows with the same mean input had the same pages. */
    private static Optional<String> fastestDecoder(List<Row> decoders) {
        Function<Row, Long> pages = row -> Math.round(100 * row.inputBytes());
        List<Row> alike = Rows.byData(decoders).stream()
                .flatMap(set -> {
                    Row fastest = Collections.min(set, Comparator.comparingDouble(Row::cpuNanos));
                    return set.stream().filter(row -> pages.apply(row).equals(pages.apply(fastest)));
                })
                .toList();
        String which = ", of those that were timed on the same " + unit(decoders) + "s";
        return Best.fastest("Fastest to decompress" + (alike.size() < decoders.size() ? which : ""), alike);
    }

    @Override
    public List<Table> details(Run run) {
        List<List<Row>> sets = Rows.byData(run.rows());
        List<Table> tables = new ArrayList<>();
        for (List<Row> rows : sets) {
            String where = sets.size() == 1 ? "" : ": " + data(rows.getFirst());
            tables.add(everyCodec(rows).titled("Every codec, timed or not" + where));
            if (rows.getFirst().kinds().size() > 1 && !FileTables.hasShapes(rows.getFirst())) {
                tables.addAll(byKind(rows, " by kind of page" + where));
            }
        }
        tables.add(FileTables.everyFile(run.rows()));
        return Details.of(CodecCatalogue.CATALOGUE, run, tables.toArray(Table[]::new));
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

    private static List<Table> byKind(List<Row> rows, String title) {
        List<Table> tables = new ArrayList<>();
        Function<Sizes, String> size = kind -> NumberText.percent(kind.ratio());
        Function<Sizes, String> micros = kind -> kind.cpuNanosPerOp() == null
                ? ""
                : NumberText.figure(kind.cpuNanosPerOp().value() / 1000);
        Function<Sizes, String> speed = kind -> NumberText.withMargin(kind.speedup());
        tables.add(byKind(Rows.oncePerData(rows), "bytes stored, as a share of the input", size)
                .titled("Size" + title));
        Predicate<Row> isSplit = row -> row.kinds().values().stream().anyMatch(kind -> kind.cpuNanosPerOp() != null);
        Lists.byKey(Lists.where(rows, isSplit), Row::op).forEach((op, timed) -> {
            List<Row> withPeers = Lists.where(timed, row -> row.speedup() != null);
            tables.add(byKind(timed, "CPU µs for one page", micros).titled("CPU time to " + op + "," + title));
            tables.add(byKind(withPeers, "peer's CPU time over this codec's, ± its 95% margin", speed)
                    .titled("Speed to " + op + "," + title));
        });
        return tables;
    }

    private static Table.Builder<Row> byKind(List<Row> rows, String meaning, Function<Sizes, String> text) {
        Table.Builder<Row> table =
                new Table.Builder<>(rows).label("codec", "each column has the " + meaning, Row::impl);
        for (String kind : rows.stream()
                .flatMap(row -> row.kinds().keySet().stream())
                .distinct()
                .toList()) {
            table.column(
                    kind,
                    "",
                    row -> row.kinds().containsKey(kind)
                            ? text.apply(row.kinds().get(kind))
                            : "");
        }
        return table;
    }

    @Override
    public List<Chart> charts(Run run) {
        return CodecCharts.of(run);
    }
}
