package pagedyno.postgres.advice;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import pagedyno.harness.report.Chart;
import pagedyno.harness.report.Charts;
import pagedyno.harness.report.Lead;
import pagedyno.harness.report.Rows;
import pagedyno.harness.report.SuiteView;
import pagedyno.harness.report.Table;
import pagedyno.harness.result.Estimate;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.NumberText;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.Run;
import pagedyno.harness.result.Sizes;
import pagedyno.postgres.advice.answer.Sql;
import pagedyno.postgres.advice.answer.WalAnswer;
import pagedyno.postgres.advice.answer.WalMetric;
import pagedyno.postgres.advice.answer.WalSummary;

/** Shows a {@code wal} run. */
public final class WalView implements SuiteView {
    private static LeverView levers(Run run) {
        return new LeverView(summary(run), run.details(WalAnswer.class));
    }

    private static int shown(Run run) {
        return requireNonNullElse(levers(run).answer().top(), WalAnalysis.Options.USUAL_TOP);
    }

    @Override
    public Lead lead(Run run) {
        return levers(run).lead(run.notes());
    }

    private static WalSummary summary(Run run) {
        return run.details(WalSummary.class);
    }

    @Override
    public String subject(Run run) {
        WalSummary wal = summary(run);
        return "WAL of PostgreSQL " + wal.postgresVersion() + ", from " + wal.firstLsn() + " to " + wal.lastLsn() + ": "
                + NumberText.count(wal.records(), "record") + " with " + NumberText.count(wal.images(), "page image")
                + ", in " + NumberText.bytes((double) wal.recordBytes()) + "."
                + (wal.sampledShare() < 1
                        ? " A sample of " + NumberText.percent(wal.sampledShare()) + " of the images was recompressed."
                        : "");
    }

    @Override
    public List<Table> tables(Run run) {
        WalSummary wal = summary(run);
        String code = Stream.of("pglz", "liblz4", "libzstd")
                .filter(name -> run.environment().libraries().containsKey(name))
                .map(name -> name + " " + (name.equals("pglz") ? "of " : "")
                        + run.environment().libraries().get(name))
                .collect(joining(", "));
        Function<Row, String> name =
                row -> row.impl() + (setting(wal, row.impl()).inThisVersion() ? "" : " (15+)");
        String micros =
                "to compress an image on this machine, with its 95% interval; a server needs 1.2 to 1.4 times as much";
        return List.of(sizes(Rows.doing(run.rows(), "setting"), wal, name)
                .column("CPU µs", micros, WalView::micros)
                .number(
                        "cores",
                        "kept busy by that, at the rate that the commit times show",
                        WalMetric.CORES,
                        NumberText::figure)
                .titled("Under each wal_compression" + (code.isEmpty() ? "" : ", with " + code)));
    }

    private static WalSummary.Setting setting(WalSummary wal, String name) {
        return requireNonNull(wal.settings().get(name));
    }

    private static String micros(Row row) {
        Estimate nanos = row.cpuNanosPerOp();
        return nanos == null
                ? NumberText.NONE
                : NumberText.figure(nanos.value() / 1e3) + " " + NumberText.interval(nanos.times(1e-3));
    }

    @Override
    public List<Table> details(Run run) {
        WalSummary wal = summary(run);
        List<Table> tables = new ArrayList<>();
        WalAnswer answer = levers(run).answer();
        tables.addAll(levers(run).tables(shown(run)));
        tables.add(shares("database", requireNonNullElse(answer.databases(), List.of()), shown(run), wal));
        tables.add(shares("relation", wal.relations(), shown(run), wal));
        tables.add(shares("type of record", requireNonNullElse(answer.recordTypes(), List.of()), shown(run), wal));
        tables.add(shares("resource manager", wal.resourceManagers(), shown(run), wal));
        tables.add(kinds(run));
        tables.add(sizes(Rows.doing(run.rows(), "other"), wal, Row::impl)
                .titled("Not in PostgreSQL: other codecs, and a record's images in one call"));
        tables.add(new Table.Builder<>(Rows.doing(run.rows(), "delta"))
                .label("encoder", Row::impl)
                .count("bytes saved", "", WalMetric.SAVED_BYTES)
                .percent("of the records", "the saving, as a share of all record bytes", WalMetric.SAVING_PERCENT)
                .titled("Not in PostgreSQL: delta encoders in place of its prefix and suffix"));
        return tables;
    }

    private static Table.Builder<Row> sizes(List<Row> rows, WalSummary wal, Function<Row, String> name) {
        double off = (double) requireNonNull(setting(wal, "off").recordBytes());
        return new Table.Builder<>(rows)
                .label("setting", name)
                .count("image\nbytes", "the full-page images, as they would be stored", WalMetric.IMAGE_BYTES)
                .count("record\nbytes", "the records, with their images", WalMetric.RECORD_BYTES)
                .column(
                        "records\nover off",
                        "the change in record bytes from no compression",
                        row -> NumberText.change(row.metric(WalMetric.RECORD_BYTES) / off - 1))
                .count(
                        "WAL\nbytes",
                        "from the first record to the last, with page headers and padding",
                        WalMetric.WAL_BYTES)
                .number(
                        "of these,\npadding",
                        "the rest of segments that were switched early",
                        WalMetric.PADDING_BYTES,
                        bytes -> bytes > 0 ? NumberText.count(bytes) : "")
                .column("95%\nmargin", "of the WAL bytes, since only a sample was recompressed", WalView::margin);
    }

    private static String margin(Row row) {
        double percent = 100 * row.metric(WalMetric.WAL_BYTES_MARGIN) / row.metric(WalMetric.WAL_BYTES);
        return Double.isNaN(percent) ? "" : "±" + NumberText.fixed(percent, 2) + "%";
    }

    private static Table shares(String what, List<WalSummary.Share> shares, int most, WalSummary wal) {
        return new Table.Builder<>(shares.stream().limit(most).toList())
                .label(
                        what,
                        what.equals("relation")
                                ? "its name or, where that is unknown, tablespace/database/filenode"
                                : "",
                        share -> Sql.printable(requireNonNullElse(share.label(), share.name())))
                .count("records", "", share -> (double) share.records())
                .count("record\nbytes", "the records, with their images", share -> (double) share.recordBytes())
                .share(
                        "share\nof all",
                        "of all record bytes",
                        share -> (double) share.recordBytes() / (double) wal.recordBytes())
                .share(
                        "images\nin it",
                        "the share of its bytes that are page images",
                        share -> (double) share.imageBytes() / (double) share.recordBytes())
                .column(
                        "HOT\nupdates",
                        "updates that needed no new index entry",
                        share -> share.updates() == 0 ? "" : NumberText.count((double) share.hotUpdates()))
                .column(
                        "other\nupdates",
                        "",
                        share -> share.updates() == 0
                                ? ""
                                : NumberText.count((double) (share.updates() - share.hotUpdates())))
                .titled("By " + what + (shares.size() > most ? ": the largest " + most : ""));
    }

    private static Table kinds(Run run) {
        List<Row> rows = Lists.where(
                run.rows(),
                row -> !row.kinds().isEmpty()
                        && (row.op().equals("setting") || row.impl().startsWith("page-")));
        Map<String, Sizes> kinds = rows.isEmpty() ? Map.of() : rows.getFirst().kinds();
        Table.Builder<Map.Entry<String, Sizes>> table = new Table.Builder<>(List.copyOf(kinds.entrySet()))
                .label("page", Map.Entry::getKey)
                .count("images", "", kind -> (double) kind.getValue().pages())
                .count("bytes", "of the images, uncompressed", kind ->
                        (double) kind.getValue().inputBytes());
        rows.forEach(row -> table.column(
                row.impl(),
                "",
                kind -> NumberText.fixed(
                        requireNonNull(row.kinds().get(kind.getKey())).ratio(), 3)));
        return table.titled("By kind of page, with the share that each codec leaves"
                + (summary(run).sampledShare() < 1 ? " (the sample)" : ""));
    }

    @Override
    public List<String> conclusion(Run run) {
        return requireNonNullElse(levers(run).answer().findings(), List.of());
    }

    @Override
    public List<Chart> charts(Run run) {
        List<Row> settings = Rows.doing(run.rows(), "setting");
        List<Row> all = Lists.concat(settings, Rows.doing(run.rows(), "other"));
        Function<Row, String> name = row -> row.impl() + (settings.contains(row) ? "" : " *");
        List<Chart.Series> bars = Charts.bars("", "", all, name, row -> row.metric(WalMetric.RECORD_BYTES) / 1e6)
                .series();
        Chart records = Chart.ofBars(
                "Records under each setting", "Shorter is better. Starred rows are not in PostgreSQL.", "MB", bars);
        Chart price = Charts.scatter(
                "Saving against CPU",
                "Higher and further left is better.",
                settings,
                "CPU microseconds an image",
                row -> row.cpuNanos() / 1e3,
                "percent of record bytes saved",
                WalMetric.SAVING_PERCENT);
        return Lists.concat(levers(run).charts(), List.of(records, price));
    }
}
