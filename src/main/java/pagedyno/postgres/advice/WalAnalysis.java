package pagedyno.postgres.advice;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.Effort;
import pagedyno.harness.host.Progress;
import pagedyno.harness.result.Binding;
import pagedyno.harness.result.Environment;
import pagedyno.harness.result.Json;
import pagedyno.harness.result.NumberText;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.Run;
import pagedyno.input.wal.BlockReference;
import pagedyno.input.wal.Compression;
import pagedyno.input.wal.UpdatePairs;
import pagedyno.input.wal.WalArchive;
import pagedyno.input.wal.WalFormat;
import pagedyno.input.wal.WalProblem;
import pagedyno.input.wal.WalRecord;
import pagedyno.postgres.advice.answer.WalAnswer;
import pagedyno.postgres.advice.answer.WalMetric;
import pagedyno.postgres.advice.answer.WalSummary;
import pagedyno.postgres.advice.catalog.Catalog;
import pagedyno.postgres.advice.catalog.Names;
import pagedyno.postgres.advice.catalog.RelationMap;
import pagedyno.postgres.advice.levers.CheckpointAdvice;
import pagedyno.postgres.advice.levers.Levers;
import pagedyno.postgres.advice.levers.Predictions;
import pagedyno.postgres.advice.levers.Recommender;
import pagedyno.postgres.advice.levers.SettingRows;
import pagedyno.postgres.advice.levers.TableAdvice;
import pagedyno.postgres.advice.recompress.ArchiveSample;
import pagedyno.postgres.advice.recompress.Candidate;
import pagedyno.postgres.advice.recompress.DeltaSavings;
import pagedyno.postgres.advice.recompress.ImageSums;
import pagedyno.postgres.advice.recompress.Replay;
import pagedyno.postgres.advice.tally.BlockData;
import pagedyno.postgres.advice.tally.Breakdown;
import pagedyno.postgres.advice.tally.Clock;
import pagedyno.postgres.advice.tally.Cycles;
import pagedyno.postgres.advice.tally.HintImages;
import pagedyno.postgres.advice.tally.HotBlockers;

/** One pass over some WAL, and the timing of the server's codecs on a sample of its images. */
public final class WalAnalysis {
    public static final String SUITE = WalSummary.SUITE;

    private static final int MAX_PROBLEMS = 1000;
    private static final int STORED_RELATIONS = 100;

    private final WalArchive archive;
    private final Options options;
    private final Names names;
    private final SettingRows rows;
    private final List<WalProblem> problems = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private final Breakdown breakdown = new Breakdown();
    private final Clock clock = new Clock();
    private final Cycles cycles = new Cycles();
    private final HintImages hints = new HintImages();
    private final BlockData blockData = new BlockData();
    private final @Nullable HotBlockers blockers;
    private final @Nullable ArchiveSample archiveSample;
    private final @Nullable RelationMap<Boolean> wanted;
    private final DeltaSavings deltas;
    private final @Nullable UpdatePairs pairs;
    private final Replay replay;
    private long unlistedProblems;

    /** What to count, and how.
     *
     * @param share the part of the images that is recompressed
     * @param relation the name or number of the only relation whose records count
     * @param top how many rows each table shows
     */
    public record Options(
            List<String> impls,
            double share,
            @Nullable Catalog catalog,
            @Nullable String relation,
            int top) {
        public static final int USUAL_TOP = 8;

        public static Options of(List<String> impls, double share) {
            return new Options(impls, share, null, null, USUAL_TOP);
        }
    }

    /** What {@code --impl} takes. */
    public static List<String> implementations() {
        return Stream.of(List.of("pglz", "lz4", "zstd", Candidate.JOINED), Candidate.ours(), DeltaSavings.encoders())
                .flatMap(List::stream)
                .toList();
    }

    public WalAnalysis(WalArchive archive, Options options) {
        this.archive = archive;
        this.options = options;
        names = new Names(options.catalog);
        List<Candidate> candidates = new ArrayList<>();
        rows = new SettingRows(options.impls, candidates);
        replay = new Replay(archive.format(), candidates, options.share, this::note);
        deltas = new DeltaSavings(options.impls);
        HotBlockers hot = options.catalog == null ? null : new HotBlockers(names);
        blockers = hot;
        UpdatePairs.Sink savings = deltas;
        pairs = hot == null && deltas.names.isEmpty()
                ? null
                : new UpdatePairs((old, updated, logged) -> {
                    savings.update(old, updated, logged);
                    if (hot != null) {
                        hot.update(old, updated, logged);
                    }
                });
        archiveSample = candidates.stream().anyMatch(candidate -> candidate.setting() != null)
                ? new ArchiveSample(archive.format())
                : null;
        String relation = options.relation;
        wanted = relation == null ? null : new RelationMap<>(file -> names.matches(file, relation));
    }

    public void note(String sentence) {
        if (notes.size() < MAX_PROBLEMS) {
            notes.add(sentence);
        }
    }

    /** Counts the records that start at {@code fromLsn} or later, and before {@code toLsn}. Returns whether there were any. */
    public boolean read(long fromLsn, long toLsn, LongConsumer progress) {
        try (replay) {
            String end = archive.read(fromLsn, toLsn, this::add, this::addProblem, progress);
            replay.finish();
            problems.forEach(problem -> note(problem.sentence()));
            if (unlistedProblems > 0) {
                notes.add(NumberText.count(unlistedProblems, "further problem") + " of these kinds went unlisted.");
            }
            notes.add(end);
        }
        if (breakdown.total.records == 0) {
            return false;
        }
        cycles.finish();
        if (cycles.checkpointCount() < 2) {
            notes.add(
                    "Warning: this WAL holds no whole checkpoint cycle. Images crowd after a checkpoint, so a longer stretch may give other savings.");
        }
        if (pairs != null) {
            notes.add(pairs.share());
        }
        return true;
    }

    private void add(WalRecord record) {
        cycles.see(record);
        if (wanted == null || isWanted(record, wanted)) {
            count(record);
        }
        clock.add(record, breakdown.total);
    }

    private static boolean isWanted(WalRecord record, RelationMap<Boolean> wanted) {
        return IntStream.range(0, record.blockCount()).anyMatch(i -> wanted.get(record.block(i)));
    }

    private void count(WalRecord record) {
        List<List<ImageSums>> sums = List.of();
        for (int i = 0; i < record.blockCount(); i++) {
            BlockReference block = record.block(i);
            if (!record.onlyHints(block)) {
                hints.addChange(block);
            }
            if (block.hasImage()) {
                int going = blockData.goingWith(record, block);
                ImageSums inCycle = cycles.add(record, block, going);
                sums = sums.isEmpty() ? new ArrayList<>(2) : sums;
                sums.add(record.onlyHints(block) ? List.of(inCycle, hints.addHint(block, going)) : List.of(inCycle));
            } else {
                blockData.learn(record, block);
            }
        }
        // One relation's records are laid out as if they were all.
        replay.add(
                record,
                breakdown.total.records == 0
                        ? WalRecord.Link.NONE
                        : wanted == null ? record.link() : WalRecord.Link.DIRECT,
                sums);
        breakdown.add(record);
        if (archiveSample != null) {
            archiveSample.add(record);
        }
        if (blockers != null) {
            blockers.see(record);
        }
        if (pairs != null) {
            pairs.accept(record);
        }
    }

    private void addProblem(WalProblem problem) {
        if (problems.size() < MAX_PROBLEMS) {
            problems.add(problem);
        } else {
            unlistedProblems++;
        }
    }

    /** Returns the rows in JMH's format. */
    public String time(Effort effort, int rounds, Progress progress) {
        return rows.time(replay.sample.shuffled(), effort, rounds, progress, notes::add);
    }

    private Predictions predictions() {
        return new Predictions(
                rows,
                replay,
                breakdown,
                clock.imagesPerSecond(breakdown.total),
                options.share,
                archive.format().version());
    }

    public WalSummary summary() {
        Map<String, WalSummary.Setting> settings = predictions().settings();
        Breakdown.Tally total = breakdown.total;
        return new WalSummary(
                archive.format().version(),
                total.records,
                total.recordBytes,
                replay.asWritten.bytes(),
                total.images,
                total.imageBytes,
                breakdown.rawImageBytes,
                breakdown.imagesByCompression(),
                WalFormat.lsn(breakdown.firstLsn),
                WalFormat.lsn(breakdown.lastLsn),
                Predictions.finite(clock.seconds()),
                total.updates,
                total.hotUpdates,
                options.share,
                settings,
                Recommender.of(settings, archive.format().version()),
                breakdown.managers(),
                breakdown.relations(names).stream()
                        .limit(Math.max(STORED_RELATIONS, options.top))
                        .toList(),
                problems);
    }

    public WalAnswer answer(WalSummary summary) {
        Predictions predictions = predictions();
        WalAnswer.Checkpoints checkpoints = CheckpointAdvice.describe(cycles, predictions, options.catalog);
        TableAdvice tables = new TableAdvice(names, breakdown.relations(names), blockers);
        Levers levers = new Levers(summary, checkpoints, options.catalog, tables);
        long margin = hints.imageMargin();
        return new WalAnswer(
                levers.ranked(),
                levers.combined(),
                checkpoints,
                predictions.without(null, hints.goingImages(), margin == 0 ? null : margin, hints::goingBytes),
                breakdown.recordTypes(archive.format().version()),
                breakdown.databases(names),
                clock.steps(breakdown.total, summary.walBytes()),
                packed(summary),
                options.catalog == null
                        ? null
                        : tables.shares().stream()
                                .limit(Math.max(STORED_RELATIONS, options.top))
                                .toList(),
                options.top);
    }

    private @Nullable Map<String, Map<String, Long>> packed(WalSummary summary) {
        if (archiveSample == null) {
            return null;
        }
        Map<String, Map<String, Long>> packed = new LinkedHashMap<>();
        for (Compression compression : Compression.values()) {
            Long padding = requireNonNull(summary.settings().get(compression.toString()))
                    .paddingBytes();
            if (padding != null) {
                packed.put(compression.toString(), archiveSample.remains(Candidate.of(compression), padding));
            }
        }
        return packed;
    }

    public Run result(Environment environment) {
        List<Row> built = new ArrayList<>(predictions().rows());
        for (String name : deltas.names) {
            built.add(SettingRows.row(name, "delta")
                    .binding(Binding.JAVA)
                    .metric(WalMetric.RECORD_BYTES, breakdown.total.recordBytes - deltas.savedBytes(name))
                    .metric(WalMetric.SAVED_BYTES, deltas.savedBytes(name))
                    .metric(
                            WalMetric.SAVING_PERCENT,
                            100.0 * (double) deltas.savedBytes(name) / (double) breakdown.total.recordBytes)
                    .metric(WalMetric.REBUILT_UPDATES, requireNonNull(pairs).rebuilt())
                    .build());
        }
        String digest = Long.toHexString(Objects.hash(
                        archive.format().systemId(), breakdown.firstLsn, breakdown.lastLsn, breakdown.total.recordBytes)
                & 0xFFFFFFFFL);
        WalSummary summary = summary();
        Map<String, Object> details = Json.fields(summary);
        details.putAll(Json.fields(answer(summary)));
        return Run.of(SUITE, environment.with(rows.libraries, digest), built, rows.unavailable, notes)
                .withDetails(details);
    }
}
