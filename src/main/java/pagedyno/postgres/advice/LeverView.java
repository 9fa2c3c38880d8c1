package pagedyno.postgres.advice;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import pagedyno.harness.report.Chart;
import pagedyno.harness.report.Table;
import pagedyno.harness.result.NumberText;
import pagedyno.postgres.advice.answer.WalAnswer;
import pagedyno.postgres.advice.answer.WalSummary;
import pagedyno.postgres.advice.levers.Levers;
import pagedyno.postgres.advice.recompress.ArchiveSample;

/** The first screen of a {@code wal} run: what to change. */
record LeverView(WalSummary wal, WalAnswer answer) {
    private List<WalAnswer.Lever> levers() {
        return Stream.concat(
                        requireNonNullElse(answer.levers(), List.<WalAnswer.Lever>of()).stream()
                                .limit(requireNonNullElse(answer.top(), 1)),
                        Stream.ofNullable(answer.combined()))
                .toList();
    }

    /** Each lever with its saving, its price and its SQL, the largest first. */
    List<String> lead() {
        List<String> lines = new ArrayList<>();
        for (WalAnswer.Lever lever : levers()) {
            String saving = NumberText.percent(lever.savingPercent() / 100);
            lines.add(
                    lever.equals(answer.combined())
                            ? "Together, about " + saving + " less: " + lever.change()
                                    + ". Settings take effect on SELECT pg_reload_conf();"
                            : (lines.size() + 1) + ". " + lever.change() + ": " + saving + " less WAL. Price: "
                                    + lever.price() + "\n" + String.join("\n", lever.statements()));
        }
        if (answer.levers() != null) {
            lines.addFirst(
                    lines.isEmpty()
                            ? "No change that was tried saves 1% of this WAL."
                            : "What to change, by the share of today's " + NumberText.bytes((double) wal.recordBytes())
                                    + " of records that it saves:");
        }
        return lines;
    }

    List<String> findings() {
        List<String> sentences = new ArrayList<>();
        WalAnswer.Checkpoints checkpoints = answer.checkpoints();
        if (checkpoints != null && checkpoints.medianSeconds() != null) {
            sentences.add("The " + checkpoints.count() + " checkpoints came "
                    + NumberText.count(checkpoints.medianSeconds()) + " s and "
                    + NumberText.bytes((double) requireNonNull(checkpoints.medianWalBytes())) + " apart, as medians. "
                    + (checkpoints.startedBy() == null
                            ? "Neither checkpoint_timeout nor max_wal_size plainly starts them."
                            : checkpoints.startedBy() + " seems to start them."));
        }
        WalAnswer.WhatIf hints = answer.withoutHintImages();
        if (hints != null && hints.images() < wal.images()) {
            sentences.add("Images for hint bits cost "
                    + NumberText.percent(Levers.savedAsItIs(wal, hints) / (double) wal.recordBytes())
                    + " of the record bytes"
                    + (hints.imagesMargin() == null
                            ? ""
                            : " (from a sample of the pages, good to " + NumberText.count(hints.imagesMargin(), "image")
                                    + ")")
                    + ". That is the price of checksums or wal_log_hints, and no reason to give up checksums.");
        }
        if (answer.levers() != null && answer.tables() == null && wal.updates() > 2 * wal.hotUpdates()) {
            sentences.add(
                    "With --connect, relations get their names, and the run finds the indexes that keep updates from being HOT.");
        }
        return sentences;
    }

    List<Chart> charts() {
        List<WalAnswer.Lever> levers = levers();
        List<Chart.Point> bars = levers.stream()
                .map(lever -> Chart.Point.at(
                        lever.equals(answer.combined()) ? "The best of them together" : lever.change(),
                        lever.savingPercent(),
                        levers.indexOf(lever)))
                .toList();
        List<Chart> charts = new ArrayList<>(List.of(new Chart(
                "What each change saves",
                "Longer is better.",
                new Chart.Axis("percent of today's record bytes", false),
                null,
                List.of(new Chart.Series("saving", Chart.Style.PLAIN, bars)))));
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
            packed.column(packer + "\nbytes", "", name -> NumberText.count(bytes.applyAsDouble(name)))
                    .column(
                            "against\noff",
                            "the change from an archive of uncompressed images",
                            name -> NumberText.change(bytes.applyAsDouble(name) / bytes.applyAsDouble("off") - 1));
        });
        return List.of(
                new Table.Builder<>(requireNonNullElse(answer.tables(), List.<WalAnswer.TableShare>of()).stream()
                                .limit(most)
                                .toList())
                        .label("table", WalAnswer.TableShare::name)
                        .label("database", WalAnswer.TableShare::database)
                        .column(
                                "record\nbytes",
                                "the records, with their images",
                                table -> NumberText.count((double) table.recordBytes()))
                        .column(
                                "share\nof all",
                                "of all record bytes",
                                table -> NumberText.percent((double) table.recordBytes() / (double) wal.recordBytes()))
                        .column(
                                "HOT\nupdates",
                                "updates that needed no new index entry",
                                table -> table.updates() == 0
                                        ? ""
                                        : NumberText.percent((double) table.hotUpdates() / (double) table.updates()))
                        .column(
                                "others\njudged",
                                "the share of the other updates whose cause could be found",
                                table -> table.judgedPercent() == null
                                        ? ""
                                        : NumberText.percent(table.judgedPercent() / 100))
                        .column(
                                "barred by\none index",
                                "updates that would be HOT without one index",
                                table -> table.judgedPercent() == null
                                        ? ""
                                        : NumberText.count((double) table.hotBlockers().stream()
                                                .mapToLong(WalAnswer.HotBlocker::updates)
                                                .sum()))
                        .column(
                                "by a\nfull page",
                                "updates that would be HOT had their page had room",
                                table -> table.judgedPercent() == null
                                        ? ""
                                        : NumberText.count((double) table.fullPageUpdates()))
                        .titled("By table, with its indexes, TOAST and partitions"),
                packed.titled("What remains in an archive that packs each segment, from a sample"));
    }
}
