package pagedyno.postgres.advice.recompress;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import pagedyno.bench.PageInput;
import pagedyno.bench.codec.CodecCatalogue;
import pagedyno.bench.codec.CodecSuite;
import pagedyno.harness.host.Progress;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Estimate;
import pagedyno.harness.result.JmhJson;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.Part;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.RowBuilder;
import pagedyno.harness.result.Unavailable;
import pagedyno.harness.run.Effort;
import pagedyno.harness.run.SuiteTimes;
import pagedyno.harness.suite.Implementation;
import pagedyno.harness.suite.Suite;
import pagedyno.harness.turns.Mailbox;
import pagedyno.harness.turns.RowSpec;
import pagedyno.input.corpus.Block;
import pagedyno.input.wal.Compression;
import pagedyno.input.wal.WalFormat;
import pagedyno.input.wal.WalLayout;
import pagedyno.kernel.page.Pages;
import pagedyno.peer.Cpuid;
import pagedyno.postgres.advice.answer.WalAnswer;
import pagedyno.postgres.advice.answer.WalMetric;
import pagedyno.postgres.advice.answer.WalSummary;

/** The ways to store images that can run here: their sizes from a replay, and the times of those that PostgreSQL has. */
public final class Storage {
    /** Record bytes become WAL bytes by the header on each page. */
    private static final double WITH_PAGE_HEADERS = Pages.SIZE / (Pages.SIZE - 24.0);

    private static final String OFF = Compression.OFF.toString();

    public final Replay replay;
    public final Map<String, String> libraries = new TreeMap<>();
    public final List<Unavailable> unavailable = new ArrayList<>();
    private final Map<String, RowBuilder> rows = new LinkedHashMap<>();
    private final int version;

    public Storage(WalFormat format, List<String> impls, double share, Consumer<String> notes) {
        version = format.version();
        rows.put(OFF, row(OFF, "setting"));
        List<Candidate> loaded = new ArrayList<>();
        for (Candidate candidate : Candidate.named(impls)) {
            Implementation.Status status = candidate.codec().probe();
            if (status.problem() == null) {
                loaded.add(candidate);
                libraries.putAll(status.libraries());
                rows.put(
                        candidate.name(),
                        row(candidate.name(), candidate.setting() == null ? "other" : "setting")
                                .binding(status.binding()));
            } else {
                unavailable.add(new Unavailable(candidate.name(), status.problem()));
            }
        }
        replay = new Replay(format, loaded, share, notes);
    }

    public static RowBuilder row(String impl, String op) {
        return new RowBuilder(new Case(WalSummary.SUITE, impl, op, Suite.INPUT, new TreeMap<>()));
    }

    private List<Candidate> serversOwn() {
        return replay.predictions.stream()
                .map(one -> one.candidate)
                .filter(one -> one.setting() != null)
                .toList();
    }

    public boolean triesSettings() {
        return !serversOwn().isEmpty();
    }

    /** Times PostgreSQL's settings alone: no Java codec's time may pass for a server's. Returns the rows in JMH's format. */
    public String time(Effort effort, int rounds, Progress progress, Consumer<String> notes) {
        List<Block> sample = replay.timingSample.shuffled();
        if (sample.isEmpty() || !triesSettings()) {
            return "[]\n";
        }
        Map<Case, String> names = new LinkedHashMap<>();
        SortedMap<String, String> params = new TreeMap<>(Map.of("blocks", "1", "hole", "remove"));
        for (Candidate one : serversOwn()) {
            names.put(new Case("codec", one.codec().name(), CodecCatalogue.COMPRESS, Suite.INPUT, params), one.name());
        }
        Mailbox file = Mailbox.holding(sample);
        Suite suite = new CodecSuite();
        SuiteTimes times = new SuiteTimes(suite, effort, false);
        RowSpec.Build build = new RowSpec.Build(null, List.of());
        names.keySet().forEach(key -> times.add(RowSpec.of(suite, key, "", build, file, key.impl()), List.of()));
        times.measure(rounds, progress, () -> {}, times.forks::runHere);
        names.forEach((key, name) -> times.fill(key, requireNonNull(rows.get(name))));
        times.notes().forEach(notes);
        if (rows.containsKey(Compression.ZSTD.toString())) {
            Cpuid.note().ifPresent(notes);
        }
        PageInput.noteVariety(Suite.INPUT, sample.size(), "page", notes);
        return JmhJson.of(times.asJmh());
    }

    private Optional<Prediction> prediction(String name) {
        return Lists.find(replay.predictions, one -> one.candidate.name().equals(name));
    }

    /** By the name of each value of {@code wal_compression}. */
    public Map<String, WalSummary.Setting> settings(double imagesPerSecond) {
        Map<String, WalSummary.Setting> settings = new LinkedHashMap<>();
        for (Compression method : Compression.values()) {
            settings.put(method.toString(), setting(method.toString(), method.existsIn(version), imagesPerSecond));
        }
        return settings;
    }

    /** The saving is in record bytes, which the padding after a segment switch cannot blur. */
    private WalSummary.Setting setting(String name, boolean inThisVersion, double imagesPerSecond) {
        WalLayout off = replay.uncompressed;
        if (name.equals(OFF)) {
            return new WalSummary.Setting(
                    true, replay.imageBytes, replay.recordBytes, off.bytes(), null, off.paddedBytes(), 0.0, null, null);
        }
        Prediction prediction = prediction(name).orElse(null);
        if (prediction == null) {
            return WalSummary.Setting.untried(inThisVersion);
        }
        long saved = prediction.savedBytes();
        boolean exact = replay.sampling.isExact();
        Estimate cpu = requireNonNull(rows.get(name)).build().cpuNanosPerOp();
        return new WalSummary.Setting(
                inThisVersion,
                replay.imageBytes - prediction.savedImageBytes(),
                replay.recordBytes - saved,
                // A sample's layout is a guess for each record, and is needed only to place the switches.
                exact || off.paddedBytes() > 0
                        ? prediction.layout.bytes()
                        : off.bytes() - Math.round(prediction.savedWithPadding() * WITH_PAGE_HEADERS),
                exact ? null : prediction.margin(),
                prediction.layout.paddedBytes(),
                100.0 * (double) saved / (double) replay.recordBytes,
                cpu,
                cpu == null || Double.isNaN(imagesPerSecond) ? null : cpu.value() / 1e9 * imagesPerSecond);
    }

    /** The share of all images' bytes that a setting saves. */
    public double savedShare(String setting) {
        return prediction(setting)
                .map(one -> (double) one.savedBytes() / (double) Math.max(1, replay.imageBytes))
                .orElse(0.0);
    }

    /** What remains under each setting, without the record bytes that the function gives for it. */
    public WalAnswer.WhatIf without(
            @Nullable Integer factor, long imagesLeft, @Nullable Long margin, ToDoubleFunction<String> goingBytes) {
        Map<String, Long> walBytes = new LinkedHashMap<>();
        Map<String, Long> recordBytes = new LinkedHashMap<>();
        settings(Double.NaN).forEach((name, setting) -> {
            if (setting.recordBytes() != null && setting.walBytes() != null) {
                double going = goingBytes.applyAsDouble(name);
                recordBytes.put(name, setting.recordBytes() - Math.round(going));
                walBytes.put(name, setting.walBytes() - Math.round(going * WITH_PAGE_HEADERS));
            }
        });
        return new WalAnswer.WhatIf(factor, imagesLeft, margin, walBytes, recordBytes);
    }

    public List<Row> rows(double imagesPerSecond) {
        List<Row> built = new ArrayList<>();
        rows.forEach((name, row) -> {
            WalSummary.Setting setting = setting(name, true, imagesPerSecond);
            prediction(name)
                    .filter(one -> one.candidate.joins() == null)
                    .ifPresent(one ->
                            one.kinds.forEach((kind, sizes) -> row.parts(Map.of(new Part(Part.By.KIND, kind), sizes))));
            built.add(row.metric(WalMetric.IMAGE_BYTES, setting.imageBytes())
                    .metric(WalMetric.RECORD_BYTES, setting.recordBytes())
                    .metric(WalMetric.WAL_BYTES, setting.walBytes())
                    .metric(WalMetric.WAL_BYTES_MARGIN, setting.walBytesMargin())
                    .metric(WalMetric.PADDING_BYTES, setting.paddingBytes())
                    .metric(WalMetric.SAVING_PERCENT, setting.savingPercent())
                    .metric(WalMetric.CORES, setting.cores())
                    .build());
        });
        return built;
    }
}
