package pagedyno.advice;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import pagedyno.report.Chart;
import pagedyno.report.Charts;
import pagedyno.report.Rows;
import pagedyno.report.SuiteView;
import pagedyno.report.Table;
import pagedyno.result.Json;
import pagedyno.result.NumberText;
import pagedyno.result.Row;
import pagedyno.result.Run;
import pagedyno.result.Sizes;
import pagedyno.result.WalSummary;

/** Shows a {@code wal} run. */
public final class WalView implements SuiteView {
    private static final int SHOWN = 8;

    private static WalSummary summary(Run run) {
        return Json.MAPPER.convertValue(run.details(), WalSummary.class);
    }

    private static List<Row> rows(Run run, String op) {
        return Rows.where(run.rows(), row -> row.op().equals(op));
    }

    @Override
    public List<Table> tables(Run run) {
        WalSummary wal = summary(run);
        List<Table> tables = new ArrayList<>();
        tables.add(sizes(
                        rows(run, "setting"),
                        wal,
                        row -> row.impl()
                                + (requireNonNull(wal.settings().get(row.impl()))
                                                .inThisVersion()
                                        ? ""
                                        : " (15+)"))
                .column(
                        "CPU us\nan image",
                        row -> row.cpuNanosPerOp() == null
                                ? NumberText.NONE
                                : NumberText.figure(row.cpuNanos() / 1e3) + " "
                                        + NumberText.interval(
                                                row.cpuNanosPerOp().times(1e-3)))
                .column("cores", row -> NumberText.figure(row.metric(WalMetric.CORES)))
                .titled("PostgreSQL " + wal.postgresVersion() + ", " + wal.firstLsn() + " to " + wal.lastLsn() + ": "
                        + NumberText.count(wal.records(), "record") + ", " + NumberText.count(wal.images(), "image")));
        tables.add(shares("resource manager", wal.resourceManagers(), SHOWN, wal));
        tables.add(shares("relation", wal.relations(), SHOWN, wal));
        tables.add(kinds(run));
        tables.add(sizes(rows(run, "other"), wal, Row::impl)
                .titled("Not in PostgreSQL: other codecs, and a record's images in one call"));
        tables.add(new Table.Builder<>(rows(run, "delta"))
                .label("encoder", Row::impl)
                .column("bytes saved", row -> NumberText.count(row.metric(WalMetric.SAVED_BYTES)))
                .column("of this WAL", row -> NumberText.percent(row.metric(WalMetric.SAVING_PERCENT) / 100))
                .titled("Not in PostgreSQL: delta encoders in place of its prefix and suffix"));
        return tables.stream().filter(table -> !table.rows().isEmpty()).toList();
    }

    private static Table.Builder<Row> sizes(List<Row> rows, WalSummary wal, Function<Row, String> name) {
        return new Table.Builder<>(rows)
                .label("setting", name)
                .column("image\nbytes", row -> NumberText.count(row.metric(WalMetric.IMAGE_BYTES)))
                .column("WAL\nbytes", row -> NumberText.count(row.metric(WalMetric.WAL_BYTES)))
                .column("95%\nmargin", row -> NumberText.count(row.metric(WalMetric.WAL_BYTES_MARGIN)))
                .column("saving\nover off", row -> NumberText.percent(row.metric(WalMetric.SAVING_PERCENT) / 100))
                .column(
                        "change\nfrom now",
                        row -> NumberText.change(row.metric(WalMetric.WAL_BYTES) / (double) wal.walBytes() - 1));
    }

    private static Table shares(String what, List<WalSummary.Share> shares, int most, WalSummary wal) {
        return new Table.Builder<>(shares.stream().limit(most).toList())
                .label(what, WalSummary.Share::name)
                .column("records", share -> NumberText.count((double) share.records()))
                .column("record\nbytes", share -> NumberText.count((double) share.recordBytes()))
                .column(
                        "share\nof all",
                        share -> NumberText.percent((double) share.recordBytes() / (double) wal.recordBytes()))
                .column(
                        "images\nin it",
                        share -> NumberText.percent((double) share.imageBytes() / (double) share.recordBytes()))
                .column(
                        "HOT\nupdates",
                        share -> share.updates() == 0 ? "" : NumberText.count((double) share.hotUpdates()))
                .column(
                        "other\nupdates",
                        share -> share.updates() == 0
                                ? ""
                                : NumberText.count((double) (share.updates() - share.hotUpdates())))
                .titled("By " + what + (shares.size() > most ? ": the largest " + most : ""));
    }

    private static Table kinds(Run run) {
        List<Row> rows = Rows.where(
                run.rows(),
                row -> !row.kinds().isEmpty()
                        && (row.op().equals("setting") || row.impl().startsWith("page-")));
        Map<String, Sizes> kinds = rows.isEmpty() ? Map.of() : rows.getFirst().kinds();
        Table.Builder<Map.Entry<String, Sizes>> table = new Table.Builder<>(List.copyOf(kinds.entrySet()))
                .label("page", Map.Entry::getKey)
                .column(
                        "images",
                        kind -> NumberText.count((double) kind.getValue().pages()))
                .column(
                        "bytes",
                        kind -> NumberText.count((double) kind.getValue().inputBytes()));
        rows.forEach(row -> table.column(
                row.impl(),
                kind -> NumberText.fixed(
                        requireNonNull(row.kinds().get(kind.getKey())).ratio(), 3)));
        return table.titled("By kind of page, with the share that each codec leaves"
                + (summary(run).sampledShare() < 1 ? " (the sample)" : ""));
    }

    @Override
    public List<Table> moreTables(Run run) {
        WalSummary wal = summary(run);
        return wal.relations().size() > SHOWN
                ? List.of(shares("relation", wal.relations(), wal.relations().size(), wal))
                : List.of();
    }

    @Override
    public String legend(Run run) {
        String code = Stream.of("pglz", "liblz4", "libzstd")
                .filter(name -> run.environment().libraries().containsKey(name))
                .map(name -> name + " " + (name.equals("pglz") ? "of " : "")
                        + run.environment().libraries().get(name))
                .collect(joining(", "));
        return "WAL bytes run from the first record to the last, with page headers and padding. A relation is"
                + " tablespace/database/filenode: pg_filenode_relation() names it."
                + (code.isEmpty() ? "" : " The settings use the server's own calls into " + code + ".")
                + (run.rows().stream().noneMatch(Row::timed)
                        ? ""
                        : " CPU is that of a loop on this machine, with its 95% interval; a server spends about 1.2-1.4 times as much."
                                + (summary(run).seconds() == null
                                        ? " Too few commits show a rate, so there is no figure for cores."
                                        : " Cores are at the rate that the commit times show."));
    }

    @Override
    public List<String> findings(Run run) {
        WalSummary wal = summary(run);
        List<String> sentences = new ArrayList<>(wal.recommendation().sentences());
        String methods = wal.imagesByCompression().entrySet().stream()
                .filter(method -> method.getValue() > 0)
                .map(method -> NumberText.count((double) method.getValue()) + " "
                        + method.getKey().replace("off", "uncompressed"))
                .collect(joining(", ", " (", ")"));
        sentences.add("Images are now " + NumberText.percent((double) wal.imageBytes() / (double) wal.recordBytes())
                + " of the record bytes" + (wal.images() == 0 ? "" : methods) + ".");
        wal.relations().stream()
                .filter(relation -> 2 * relation.hotUpdates() < relation.updates()
                        && 20 * relation.recordBytes() > wal.recordBytes())
                .findFirst()
                .ifPresent(relation -> sentences.add(
                        "Only " + NumberText.percent((double) relation.hotUpdates() / (double) relation.updates())
                                + " of the updates of " + relation.name()
                                + " are HOT. Dropping an index on a changed column, or a lower"
                                + " fillfactor, may save more than any codec."));
        return sentences;
    }

    @Override
    public List<Chart> charts(Run run) {
        List<Row> settings = rows(run, "setting");
        List<Row> all =
                Stream.concat(settings.stream(), rows(run, "other").stream()).toList();
        return List.of(
                Charts.bars(
                        "WAL under each setting",
                        "Shorter is better. Starred rows are not in PostgreSQL.",
                        "MB",
                        all,
                        row -> row.impl() + (settings.contains(row) ? "" : " *"),
                        row -> row.metric(WalMetric.WAL_BYTES) / 1e6),
                new Chart(
                        "Saving against CPU",
                        "Higher and further left is better.",
                        new Chart.Axis("CPU microseconds an image", true),
                        new Chart.Axis("percent of WAL saved", false),
                        Charts.javaAndNative(
                                settings,
                                row -> Chart.Point.at(
                                        row.impl(), row.cpuNanos() / 1e3, row.metric(WalMetric.SAVING_PERCENT)))));
    }
}
