package pagedyno.postgres.advice;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import pagedyno.harness.report.Chart;
import pagedyno.harness.report.Lead;
import pagedyno.harness.report.Table;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.NumberText;
import pagedyno.input.wal.WalProblem;
import pagedyno.postgres.advice.answer.Lever;
import pagedyno.postgres.advice.answer.Sql;
import pagedyno.postgres.advice.answer.WalAnswer;
import pagedyno.postgres.advice.answer.WalAnswer.TableShare;
import pagedyno.postgres.advice.answer.WalSummary;
import pagedyno.postgres.advice.recompress.ArchiveSample;

/** The first screen of a {@code wal} run: any damage, the main causes, one answer, and one block of SQL. */
record LeverView(WalSummary wal, WalAnswer answer) {
    private static final int PROBLEMS_FIRST = 5;
    private static final int MOST_CAUSES = 5;
    private static final double ENOUGH_CAUSES = 0.8;

    private List<WalAnswer.Cause> causes() {
        return requireNonNullElse(answer.causes(), List.of());
    }

    private double share(WalAnswer.Cause cause) {
        return (double) cause.recordBytes() / (double) wal.recordBytes();
    }

    /** The largest, until they cover most of the bytes. */
    private List<WalAnswer.Cause> mainCauses() {
        int count = 0;
        for (double covered = 0; count < Math.min(MOST_CAUSES, causes().size()) && covered < ENOUGH_CAUSES; count++) {
            covered += share(causes().get(count));
        }
        return causes().subList(0, count);
    }

    private List<String> shares() {
        List<String> lines = new ArrayList<>();
        for (WalAnswer.Cause cause : mainCauses()) {
            lines.add(Math.round(100 * share(cause)) + (lines.isEmpty() ? "% of the records' bytes: " : "%: ")
                    + cause.what() + ".");
        }
        List<WalAnswer.Cause> rest = causes().subList(lines.size(), causes().size());
        if (shareOf(rest) > 1 - ENOUGH_CAUSES) {
            lines.add("The other " + Math.round(100 * shareOf(rest))
                    + "% are smaller causes, which --detail lists. Of all bytes, "
                    + Lists.grouped(rest, WalAnswer.Cause::kind).stream()
                            .sorted(Comparator.comparingDouble(kind -> -shareOf(kind)))
                            .limit(3)
                            .map(kind -> Math.round(100 * shareOf(kind)) + "% are further "
                                    + kind.getFirst().kind().replace('-', ' ').replace("rest", "small ones"))
                            .collect(joining(", ", "", ".")));
        }
        if (!lines.isEmpty() && wal.walBytes() > 2 * wal.recordBytes()) {
            lines.addFirst(
                    "Most of these files is padding: a segment that is switched early keeps its size. Records fill "
                            + NumberText.percent((double) wal.recordBytes() / (double) wal.walBytes()) + " of them.");
        }
        return lines;
    }

    private double shareOf(List<WalAnswer.Cause> some) {
        return some.stream().mapToDouble(this::share).sum();
    }

    /** What the main causes mean, with each sentence once, even where it names another file. */
    private String explanation() {
        List<String> sentences = mainCauses().stream()
                .flatMap(cause -> Pattern.compile("(?<=\\w\\.) ").splitAsStream(cause.why()))
                .toList();
        return String.join(" ", Lists.oncePer(sentences, sentence -> sentence.replaceAll("\\d", "")));
    }

    Lead lead(List<String> notes) {
        List<String> warnings = new ArrayList<>(wal.problems().stream()
                .limit(PROBLEMS_FIRST)
                .map(WalProblem::sentence)
                .toList());
        if (wal.problems().size() > PROBLEMS_FIRST) {
            warnings.add("Further problems are listed below the table.");
        }
        notes.stream()
                .filter(List.of(WalAnalysis.STANDBY, WalAnalysis.NO_CYCLE)::contains)
                .forEach(warnings::add);
        List<String> paragraphs = Lists.concat(requireNonNullElse(answer.retention(), List.of()), shares());
        List<Lever> levers = requireNonNullElse(answer.levers(), List.of());
        if (answer.combined() != null) {
            paragraphs.add("Together, these changes write " + answer.combined().promise()
                    + (levers.stream().anyMatch(lever -> lever.kind().equals("index"))
                            ? ", if you also decide on the drop"
                            : "")
                    + ". Each figure below is for that change alone.");
        } else if (levers.isEmpty() && answer.levers() != null) {
            paragraphs.add("No setting, fillfactor or dropped index would save enough of this WAL to advise it.");
        }
        for (Lever lever : levers) {
            paragraphs.add((levers.size() > 1 ? (levers.indexOf(lever) + 1) + ". " : "") + lever.change() + ": "
                    + lever.promise() + ". " + (lever.evidence() == null ? "" : lever.evidence() + " ") + "Price: "
                    + lever.price());
        }
        if (levers.stream().noneMatch(lever -> lever.kind().equals("compression"))) {
            paragraphs.add(String.join(" ", wal.recommendation().sentences()));
        }
        if (!causes().isEmpty()) {
            paragraphs.add("About the causes: " + explanation());
        }
        return new Lead(
                warnings,
                paragraphs,
                answer.sql().stream().map(sql -> sql.harmless().text()).toList());
    }

    List<Chart> charts() {
        List<Chart.Point> bars = new ArrayList<>();
        for (Lever lever : Lists.concat(
                requireNonNullElse(answer.levers(), List.of()),
                Lists.present(Optional.ofNullable(answer.combined())))) {
            String label = lever.equals(answer.combined()) ? "All together" : lever.change();
            bars.add(Chart.Point.at(label, lever.savingPercent(), bars.size()));
        }
        List<Chart> charts = new ArrayList<>();
        List<Chart.Series> savings = List.of(new Chart.Series("saving", Chart.Style.PLAIN, bars));
        charts.add(Chart.ofBars("What each change saves", "Longer is better.", "percent of today's WAL", savings));
        List<WalAnswer.Step> steps = requireNonNullElse(answer.overTime(), List.of());
        if (steps.size() > 1) {
            Instant start = Instant.parse(steps.getFirst().start());
            ToDoubleFunction<String> seconds = time ->
                    (double) Duration.between(start, Instant.parse(time)).toMillis() / 1e3;
            Function<ToLongFunction<WalAnswer.Step>, List<Chart.Point>> rates = bytes -> steps.stream()
                    .map(step -> Chart.Point.at(
                            "",
                            seconds.applyAsDouble(step.start()),
                            (double) bytes.applyAsLong(step) / step.seconds() / 1e6))
                    .toList();
            List<Chart.Point> marks = requireNonNull(answer.checkpoints()).times().stream()
                    .mapToDouble(seconds)
                    .filter(at -> at > -1
                            && at <= seconds.applyAsDouble(steps.getLast().start()))
                    .mapToObj(at -> Chart.Point.at("", Math.max(0, at), 0))
                    .toList();
            charts.add(new Chart(
                    "WAL over time",
                    "Images come after each checkpoint, whose start is known to the second.",
                    new Chart.Axis("seconds from " + start.truncatedTo(ChronoUnit.SECONDS), false),
                    new Chart.Axis("MB a second", false),
                    List.of(
                            new Chart.Series("all WAL", Chart.Style.LINE, rates.apply(WalAnswer.Step::walBytes)),
                            new Chart.Series("images", Chart.Style.LINE, rates.apply(WalAnswer.Step::imageBytes)),
                            new Chart.Series("checkpoint", Chart.Style.PLAIN, marks))));
        }
        return charts;
    }

    List<Table> tables(int most) {
        Map<String, Map<String, Long>> archive = requireNonNullElse(answer.archive(), Map.of());
        Table.Builder<String> packed =
                new Table.Builder<>(List.copyOf(archive.keySet())).label("setting", name -> name);
        ArchiveSample.PACKERS.forEach(packer -> {
            ToDoubleFunction<String> bytes =
                    name -> requireNonNull(archive.get(name)).getOrDefault(packer, 0L);
            packed.count(packer + "\nbytes", "", bytes)
                    .column(
                            "against\noff",
                            "the change from an archive of uncompressed images",
                            name -> NumberText.change(bytes.applyAsDouble(name) / bytes.applyAsDouble("off") - 1));
        });
        Table byCause = new Table.Builder<>(causes().stream().limit(most).toList())
                .label("cause", WalAnswer.Cause::what)
                .count("record\nbytes", "the records, with their images", WalAnswer.Cause::recordBytes)
                .share("share\nof all", "of all record bytes", this::share)
                .titled("By cause");
        return List.of(
                byCause,
                byTable(most),
                packed.titled("What remains in an archive that packs each segment, from a sample"));
    }

    private Table byTable(int most) {
        List<TableShare> tables = requireNonNullElse(answer.tables(), List.of());
        ToDoubleFunction<TableShare> barred = table -> table.hotBlockers().isEmpty()
                ? 0
                : table.hotBlockers().getFirst().updates();
        return new Table.Builder<>(tables.stream().limit(most).toList())
                .label("table", table -> Sql.printable(table.name()))
                .label("database", table -> Sql.printable(table.database()))
                .count("record\nbytes", "the records, with their images", TableShare::recordBytes)
                .share(
                        "share\nof all",
                        "of all record bytes",
                        table -> (double) table.recordBytes() / wal.recordBytes())
                .share(
                        "HOT\nupdates",
                        "updates that needed no new index entry",
                        table -> (double) table.hotUpdates() / table.updates())
                .percent(
                        "others\njudged",
                        "the share of the other updates whose cause could be found",
                        table -> requireNonNullElse(table.judgedPercent(), Double.NaN))
                .count(
                        "barred by\nindexes",
                        "updates that would be HOT without the index, or set of indexes, that costs most",
                        table -> table.judgedPercent() == null ? Double.NaN : barred.applyAsDouble(table))
                .count(
                        "by a\nfull page",
                        "updates that would be HOT had their page had room",
                        table -> table.judgedPercent() == null ? Double.NaN : table.fullPageUpdates())
                .titled("By table, with its indexes, TOAST and partitions");
    }
}
