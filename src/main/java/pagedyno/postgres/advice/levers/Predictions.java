package pagedyno.postgres.advice.levers;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.result.Estimate;
import pagedyno.harness.result.Row;
import pagedyno.input.wal.Compression;
import pagedyno.input.wal.WalLayout;
import pagedyno.kernel.page.Pages;
import pagedyno.postgres.advice.answer.WalAnswer;
import pagedyno.postgres.advice.answer.WalMetric;
import pagedyno.postgres.advice.answer.WalSummary;
import pagedyno.postgres.advice.recompress.Prediction;
import pagedyno.postgres.advice.recompress.Replay;
import pagedyno.postgres.advice.tally.Breakdown;

/** The figures of each way to store images, once the WAL is read. */
public record Predictions(
        SettingRows settingRows,
        Replay replay,
        Breakdown breakdown,
        double imagesPerSecond,
        double share,
        int version) {
    /** Record bytes become WAL bytes by the header on each page. */
    private static final double WITH_PAGE_HEADERS = Pages.SIZE / (Pages.SIZE - 24.0);

    public Map<String, WalSummary.Setting> settings() {
        Map<String, WalSummary.Setting> settings = new LinkedHashMap<>();
        for (Compression compression : Compression.values()) {
            settings.put(compression.toString(), setting(compression.toString(), compression.existsIn(version)));
        }
        return settings;
    }

    /** The saving is in record bytes, which the padding after a segment switch cannot blur. */
    private WalSummary.Setting setting(String name, boolean inThisVersion) {
        long raw = breakdown.rawImageBytes;
        long offRecordBytes = breakdown.total.recordBytes + breakdown.savedBytes;
        WalLayout off = replay.uncompressed;
        if (name.equals(Compression.OFF.toString())) {
            return new WalSummary.Setting(
                    true, raw, offRecordBytes, off.bytes(), null, off.paddedBytes(), 0.0, null, null);
        }
        Prediction prediction =
                prediction(name).filter(found -> raw == 0 || !found.isBlind()).orElse(null);
        if (prediction == null) {
            return new WalSummary.Setting(inThisVersion, null, null, null, null, null, null, null, null);
        }
        long saved = prediction.savedBytes(raw);
        boolean sampled = share < 1 && prediction.records() > 1;
        // A sample's layout is a guess for each record, and is needed only to place the switches.
        long walBytes = sampled && off.paddedBytes() == 0
                ? off.bytes() - Math.round((double) saved * WITH_PAGE_HEADERS)
                : prediction.layout.bytes();
        Estimate cpu = requireNonNull(settingRows.byName.get(name)).build().cpuNanosPerOp();
        return new WalSummary.Setting(
                inThisVersion,
                prediction.imageBytes(raw),
                offRecordBytes - saved,
                walBytes,
                sampled ? Long.valueOf(prediction.margin(raw)) : null,
                prediction.layout.paddedBytes(),
                finite(100.0 * (double) saved / (double) offRecordBytes),
                cpu,
                cpu == null ? null : finite(cpu.value() / 1e9 * imagesPerSecond));
    }

    private Optional<Prediction> prediction(String name) {
        return IntStream.range(0, settingRows.candidates.size())
                .filter(index -> settingRows.candidates.get(index).name().equals(name))
                .mapToObj(replay.predictions::get)
                .findFirst();
    }

    /** What remains without some images. The function gets a setting, and the share of all images' bytes that it saves. */
    public WalAnswer.WhatIf without(
            @Nullable Integer factor,
            long images,
            @Nullable Long margin,
            ToDoubleBiFunction<String, Double> goingBytes) {
        Map<String, Long> walBytes = new LinkedHashMap<>();
        Map<String, Long> recordBytes = new LinkedHashMap<>();
        settings().forEach((name, setting) -> {
            if (setting.recordBytes() != null && setting.walBytes() != null) {
                double going = goingBytes.applyAsDouble(
                        name, prediction(name).map(Prediction::savedShare).orElse(0.0));
                recordBytes.put(name, setting.recordBytes() - Math.round(going));
                walBytes.put(name, setting.walBytes() - Math.round(going * WITH_PAGE_HEADERS));
            }
        });
        return new WalAnswer.WhatIf(factor, breakdown.total.images - images, margin, walBytes, recordBytes);
    }

    public List<Row> rows() {
        List<Row> built = new ArrayList<>();
        settingRows.byName.forEach((name, row) -> {
            WalSummary.Setting setting = setting(name, true);
            prediction(name)
                    .filter(_ -> settingRows.candidates.stream()
                            .noneMatch(one -> one.name().equals(name) && one.joins() != null))
                    .ifPresent(prediction -> row.kinds(prediction.kinds));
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

    public static @Nullable Double finite(double value) {
        return Double.isFinite(value) ? value : null;
    }
}
