package pagedyno.advice;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import pagedyno.bench.codec.CodecCatalogue;
import pagedyno.bench.codec.CodecSuite;
import pagedyno.corpus.Block;
import pagedyno.corpus.SampleFile;
import pagedyno.harness.Effort;
import pagedyno.harness.Implementation;
import pagedyno.harness.PageInput;
import pagedyno.harness.Suite;
import pagedyno.harness.SuiteTimes;
import pagedyno.host.MachineLock;
import pagedyno.host.Progress;
import pagedyno.page.Pages;
import pagedyno.result.Binding;
import pagedyno.result.Case;
import pagedyno.result.Environment;
import pagedyno.result.Estimate;
import pagedyno.result.Json;
import pagedyno.result.NumberText;
import pagedyno.result.Row;
import pagedyno.result.RowBuilder;
import pagedyno.result.Run;
import pagedyno.result.Unavailable;
import pagedyno.result.WalProblem;
import pagedyno.result.WalSummary;
import pagedyno.wal.Compression;
import pagedyno.wal.UpdatePairs;
import pagedyno.wal.WalArchive;
import pagedyno.wal.WalFormat;
import pagedyno.wal.WalRecord;

/** One pass over some WAL, and the timing of the server's codecs on a sample of its images. */
public final class WalAnalysis {
    public static final String SUITE = "wal";

    /** What {@code --impl} takes. */
    public static final List<String> IMPLEMENTATIONS = Stream.of(
                    List.of("pglz", "lz4", "zstd", Candidate.JOINED), Candidate.OURS, DeltaSavings.ENCODERS)
            .flatMap(List::stream)
            .toList();

    private static final int MAX_PROBLEMS = 1000;

    private final WalArchive archive;
    private final double share;
    private final List<Candidate> candidates = new ArrayList<>();
    private final Map<String, String> libraries = new TreeMap<>();
    private final List<Unavailable> unavailable = new ArrayList<>();
    private final List<WalProblem> problems = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private final Map<String, RowBuilder> rows = new LinkedHashMap<>();
    private final Breakdown breakdown = new Breakdown();
    private final DeltaSavings deltas;
    private final UpdatePairs pairs;
    private final Replay replay;
    private long unlistedProblems;
    private String jmhJson = "[]\n";

    /** {@code share} is the part of the images that is recompressed. */
    public WalAnalysis(WalArchive archive, List<String> impls, double share) {
        this.archive = archive;
        this.share = share;
        rows.put(Compression.OFF.toString(), row(Compression.OFF.toString(), "setting"));
        for (Candidate candidate : Candidate.named(impls)) {
            Implementation.Status status = candidate.codec().probe();
            if (status.problem() == null) {
                candidates.add(candidate);
                libraries.putAll(status.libraries());
                rows.put(
                        candidate.name(),
                        row(candidate.name(), candidate.setting() == null ? "other" : "setting")
                                .binding(status.binding()));
            } else {
                unavailable.add(new Unavailable(candidate.name(), status.problem()));
            }
        }
        deltas = new DeltaSavings(impls);
        pairs = new UpdatePairs(deltas);
        replay = new Replay(archive.format(), candidates, share, this::note);
    }

    private static RowBuilder row(String impl, String op) {
        return new RowBuilder(new Case(SUITE, impl, op, Suite.INPUT, new TreeMap<>()));
    }

    public void note(String sentence) {
        if (notes.size() < MAX_PROBLEMS) {
            notes.add(sentence);
        }
    }

    /** Counts the records that start within a range. */
    public void read(long fromLsn, long toLsn, LongConsumer progress) {
        try (replay) {
            String end = archive.read(
                    record -> {
                        if (record.lsn() >= fromLsn && record.lsn() <= toLsn) {
                            add(record);
                        }
                    },
                    this::addProblem,
                    progress);
            replay.finish();
            problems.forEach(problem -> note(problem.sentence()));
            if (unlistedProblems > 0) {
                notes.add(NumberText.count(unlistedProblems, "further problem") + " of these kinds went unlisted.");
            }
            notes.add(end);
        }
        double padded = (double) replay.asWritten.paddedBytes() / (double) replay.asWritten.bytes();
        if (padded > 0.05) {
            notes.add(NumberText.percent(padded)
                    + " of this WAL is padding after segment switches, which grows where records shrink.");
        }
        if (!deltas.names.isEmpty()) {
            notes.add(pairs.share());
        }
    }

    private void add(WalRecord record) {
        replay.add(record, breakdown.total.records == 0 ? WalRecord.Link.NONE : record.link());
        breakdown.add(record);
        if (!deltas.names.isEmpty()) {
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

    /** Times PostgreSQL's settings alone: no Java codec's time may pass for a server's. */
    public void time(Effort effort, int rounds, Progress progress) {
        List<Block> sample = replay.sample.shuffled();
        if (sample.isEmpty()) {
            return;
        }
        Path file = SampleFile.write(sample);
        Map<Case, String> names = new LinkedHashMap<>();
        candidates.stream()
                .filter(candidate -> candidate.setting() != null)
                .forEach(candidate -> names.put(
                        new Case(
                                "codec",
                                candidate.codec().name(),
                                CodecCatalogue.COMPRESS,
                                Suite.INPUT,
                                new TreeMap<>()),
                        candidate.name()));
        try (MachineLock _ = new MachineLock(progress)) {
            SuiteTimes timed = new SuiteTimes(new CodecSuite(), effort, false);
            names.keySet().forEach(key -> timed.add(key, file, key.impl(), List.of()));
            timed.measure(rounds, progress);
            names.forEach((key, name) -> timed.fill(key, List.of(), requireNonNull(rows.get(name))));
            notes.addAll(timed.notes());
            jmhJson = timed.jmhJson();
        }
        PageInput.noteVariety(Suite.INPUT, sample.size(), notes::add);
    }

    public String jmhJson() {
        return jmhJson;
    }

    public WalSummary summary() {
        Map<String, WalSummary.Setting> settings = new LinkedHashMap<>();
        for (Compression compression : Compression.values()) {
            settings.put(
                    compression.toString(),
                    setting(
                            compression.toString(),
                            compression.existsIn(archive.format().version())));
        }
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
                finite(breakdown.seconds()),
                total.updates,
                total.hotUpdates,
                share,
                settings,
                Recommender.of(settings, archive.format().version(), archive.isCompressed()),
                breakdown.managers(),
                breakdown.relations(),
                problems);
    }

    private WalSummary.Setting setting(String name, boolean inThisVersion) {
        long raw = breakdown.rawImageBytes;
        long offRecordBytes = breakdown.total.recordBytes + breakdown.savedBytes;
        long offBytes = replay.uncompressed.bytes();
        if (name.equals(Compression.OFF.toString())) {
            return new WalSummary.Setting(true, raw, offRecordBytes, offBytes, null, 0.0, null, null);
        }
        Prediction prediction = prediction(name).orElse(null);
        if (prediction == null) {
            return new WalSummary.Setting(inThisVersion, null, null, null, null, null, null, null);
        }
        long saved = prediction.savedBytes(raw);
        boolean sampled = share < 1 && prediction.records() > 1;
        // A sample cannot be laid out. Its saving grows by the page headers that go with it.
        long walBytes = sampled ? offBytes - saved * Pages.SIZE / (Pages.SIZE - 24) : prediction.layout.bytes();
        Estimate cpu = requireNonNull(rows.get(name)).build().cpuNanosPerOp();
        return new WalSummary.Setting(
                inThisVersion,
                prediction.imageBytes(raw),
                offRecordBytes - saved,
                walBytes,
                sampled ? Long.valueOf(prediction.margin(raw)) : null,
                finite(100 * (1 - (double) walBytes / (double) offBytes)),
                cpu,
                cpu == null ? null : finite(cpu.value() / 1e9 * (double) breakdown.total.images / breakdown.seconds()));
    }

    private Optional<Prediction> prediction(String name) {
        return IntStream.range(0, candidates.size())
                .filter(index -> candidates.get(index).name().equals(name))
                .mapToObj(replay.predictions::get)
                .findFirst();
    }

    private static @Nullable Double finite(double value) {
        return Double.isFinite(value) ? value : null;
    }

    public Run result(Environment environment) {
        List<Row> built = new ArrayList<>();
        rows.forEach((name, row) -> {
            WalSummary.Setting setting = setting(name, true);
            prediction(name)
                    .filter(_ -> !name.endsWith(Candidate.JOINED))
                    .ifPresent(prediction -> row.kinds(prediction.kinds));
            built.add(row.metric(WalMetric.IMAGE_BYTES, setting.imageBytes())
                    .metric(WalMetric.RECORD_BYTES, setting.recordBytes())
                    .metric(WalMetric.WAL_BYTES, setting.walBytes())
                    .metric(WalMetric.WAL_BYTES_MARGIN, setting.walBytesMargin())
                    .metric(WalMetric.SAVING_PERCENT, setting.savingPercent())
                    .metric(WalMetric.CORES, setting.cores())
                    .build());
        });
        for (String name : deltas.names) {
            built.add(row(name, "delta")
                    .binding(Binding.JAVA)
                    .metric(WalMetric.RECORD_BYTES, breakdown.total.recordBytes - deltas.savedBytes(name))
                    .metric(WalMetric.SAVED_BYTES, deltas.savedBytes(name))
                    .metric(
                            WalMetric.SAVING_PERCENT,
                            100.0 * (double) deltas.savedBytes(name) / (double) replay.asWritten.bytes())
                    .metric(WalMetric.REBUILT_UPDATES, pairs.rebuilt())
                    .build());
        }
        String digest = Long.toHexString(Objects.hash(
                        archive.format().systemId(), breakdown.firstLsn, breakdown.lastLsn, breakdown.total.recordBytes)
                & 0xFFFFFFFFL);
        return Run.of(SUITE, environment.with(libraries, digest), built, unavailable, notes)
                .withDetails(Json.fields(summary()));
    }
}
