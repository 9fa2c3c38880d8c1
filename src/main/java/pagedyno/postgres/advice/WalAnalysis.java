package pagedyno.postgres.advice;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.host.Progress;
import pagedyno.harness.result.Environment;
import pagedyno.harness.result.Json;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.NumberText;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.Run;
import pagedyno.harness.run.Effort;
import pagedyno.input.wal.UpdatePairs;
import pagedyno.input.wal.WalArchive;
import pagedyno.input.wal.WalFormat;
import pagedyno.input.wal.WalProblem;
import pagedyno.input.wal.WalRecord;
import pagedyno.postgres.advice.answer.WalAnswer;
import pagedyno.postgres.advice.answer.WalSummary;
import pagedyno.postgres.advice.catalog.Catalog;
import pagedyno.postgres.advice.catalog.Names;
import pagedyno.postgres.advice.catalog.Retention;
import pagedyno.postgres.advice.catalog.ServerSettings;
import pagedyno.postgres.advice.levers.Advice;
import pagedyno.postgres.advice.levers.Evidence;
import pagedyno.postgres.advice.levers.TableShares;
import pagedyno.postgres.advice.recompress.ArchiveSample;
import pagedyno.postgres.advice.recompress.Candidate;
import pagedyno.postgres.advice.recompress.DeltaSavings;
import pagedyno.postgres.advice.recompress.Replay;
import pagedyno.postgres.advice.recompress.Sampling;
import pagedyno.postgres.advice.recompress.Storage;
import pagedyno.postgres.advice.tally.Breakdown;
import pagedyno.postgres.advice.tally.HintImages;
import pagedyno.postgres.advice.tally.Tallies;
import pagedyno.postgres.advice.tally.UpdateCauses;

/** From WAL to a result, in four steps: read and tally it, time the codecs, weigh the evidence, and advise. */
public final class WalAnalysis {
    public static final String SUITE = WalSummary.SUITE;

    static final String NO_CYCLE =
            "Warning: this WAL holds no whole checkpoint cycle. Images crowd after a checkpoint, so a longer stretch may give other savings.";

    static final String STANDBY =
            "Warning: the catalogue is that of a standby, whose settings and counts of scans are its own, so they were not used. Make any change on the primary.";

    private static final int MAX_PROBLEMS = 1000;
    private static final int STORED_RELATIONS = 100;

    private final WalArchive archive;
    private final Options options;
    private final Names names;
    private final Storage storage;
    private final Tallies tallies;
    private final DeltaSavings deltas;
    private final @Nullable UpdatePairs pairs;
    private final @Nullable ArchiveSample archiveSample;
    private final List<WalProblem> problems = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private long unlistedProblems;

    /**
     * What to count, and how.
     *
     * @param share the part of the images that is recompressed, or {@link Sampling#AS_NEEDED}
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
        return Lists.concat(
                List.of("pglz", "lz4", "zstd", Candidate.JOINED), Candidate.ours(), DeltaSavings.encoders());
    }

    public WalAnalysis(WalArchive archive, Options options) {
        this.archive = archive;
        this.options = options;
        names = new Names(options.catalog);
        storage = new Storage(archive.format(), options.impls, options.share, this::note);
        archiveSample = storage.triesSettings() ? new ArchiveSample(archive.format()) : null;
        UpdateCauses causes = new UpdateCauses(names);
        DeltaSavings savings = new DeltaSavings(options.impls);
        deltas = savings;
        pairs = options.catalog == null && deltas.names.isEmpty()
                ? null
                : new UpdatePairs((old, updated, logged) -> {
                    savings.update(old, updated, logged);
                    causes.update(old, updated, logged);
                });
        String relation = options.relation;
        tallies = new Tallies(
                archive.format().version(),
                names,
                causes,
                storage.replay,
                relation == null ? null : file -> names.matches(file, relation),
                this::readInside);
    }

    /** The two stages that need more of a record than its sizes. */
    private void readInside(WalRecord record) {
        if (archiveSample != null) {
            archiveSample.add(record);
        }
        if (pairs != null) {
            pairs.accept(record);
        }
    }

    public void note(String sentence) {
        if (notes.size() < MAX_PROBLEMS) {
            notes.add(sentence);
        }
    }

    /** Counts the records that start at {@code fromLsn} or later, and before {@code toLsn}. Returns whether there were any. */
    public boolean read(long fromLsn, long toLsn, LongConsumer progress) {
        try (Replay _ = storage.replay) {
            String end = archive.read(fromLsn, toLsn, tallies::add, this::addProblem, progress);
            tallies.finish();
            problems.forEach(problem -> note(problem.sentence()));
            if (unlistedProblems > 0) {
                notes.add(NumberText.count(unlistedProblems, "further problem") + " of these kinds went unlisted.");
            }
            notes.add(end);
        }
        if (tallies.cycles.checkpoints.finished().size() < 2) {
            notes.add(NO_CYCLE);
        }
        if (ServerSettings.of(options.catalog).isStandby()) {
            notes.add(STANDBY);
        }
        if (pairs != null) {
            notes.add(pairs.share());
        }
        return tallies.breakdown.total.records > 0;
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
        return storage.time(effort, rounds, progress, notes::add);
    }

    private Evidence evidence() {
        return new Evidence(archive.format(), tallies, storage, names, ServerSettings.of(options.catalog));
    }

    public WalSummary summary() {
        Evidence evidence = evidence();
        return summary(evidence, new Advice(evidence));
    }

    private WalSummary summary(Evidence evidence, Advice advice) {
        Breakdown breakdown = tallies.breakdown;
        Breakdown.Tally total = breakdown.total;
        return new WalSummary(
                archive.format().version(),
                total.records,
                total.recordBytes,
                storage.replay.asWritten.bytes(),
                total.images,
                total.imageBytes,
                storage.replay.imageBytes,
                breakdown.imagesByCompression(),
                WalFormat.lsn(breakdown.firstLsn),
                WalFormat.lsn(breakdown.lastLsn),
                Double.isNaN(tallies.clock.seconds()) ? null : tallies.clock.seconds(),
                total.updates,
                total.hotUpdates,
                storage.replay.sampling.share(),
                evidence.settings,
                advice.recommendation,
                breakdown.managers(),
                largest(breakdown.relations(names)),
                problems);
    }

    private <T> List<T> largest(List<T> all) {
        return all.stream().limit(Math.max(STORED_RELATIONS, options.top)).toList();
    }

    private WalAnswer answer(Evidence evidence, Advice advice) {
        Breakdown breakdown = tallies.breakdown;
        HintImages hints = tallies.hints;
        Retention retention = options.catalog == null ? null : options.catalog.retention();
        return new WalAnswer(
                retention == null ? List.of() : retention.sentences(),
                tallies.causes.list(Math.max(STORED_RELATIONS, options.top)),
                advice.levers,
                advice.combined(),
                advice.findings,
                advice.checkpoints,
                storage.without(
                        null,
                        breakdown.total.images - hints.goingImages(),
                        hints.imageMargin() == 0 ? null : hints.imageMargin(),
                        setting -> hints.goingBytes(setting, storage.savedShare(setting))),
                breakdown.recordTypes(archive.format().version()),
                breakdown.databases(names),
                tallies.clock.steps(breakdown.total, storage.replay.asWritten.bytes()),
                archiveSample == null ? null : archiveSample.remains(evidence.settings),
                options.catalog == null ? null : largest(TableShares.of(evidence, breakdown.relations(names))),
                options.top);
    }

    public Run result(Environment environment) {
        Breakdown breakdown = tallies.breakdown;
        List<Row> rows = new ArrayList<>(storage.rows(tallies.clock.imagesPerSecond(breakdown.total)));
        rows.addAll(deltas.rows(breakdown.total.recordBytes, pairs == null ? 0 : pairs.rebuilt()));
        String digest = Integer.toHexString(Objects.hash(
                archive.format().systemId(), breakdown.firstLsn, breakdown.lastLsn, breakdown.total.recordBytes));
        Evidence evidence = evidence();
        Advice advice = new Advice(evidence);
        Map<String, Object> details = Json.fields(summary(evidence, advice));
        details.putAll(Json.fields(answer(evidence, advice)));
        return Run.of(SUITE, environment.with(storage.libraries, digest), rows, storage.unavailable, notes)
                .withDetails(details);
    }
}
