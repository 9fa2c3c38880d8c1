package pagedyno.postgres.advice.answer;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The top-level fields of a {@code wal} run that say how to write less; {@code docs/results.md} explains them. Runs of
 * 85ec96b have none of them.
 */
public record WalAnswer(
        @Nullable List<Lever> levers,
        @Nullable Lever combined,
        @Nullable Checkpoints checkpoints,
        @Nullable WhatIf withoutHintImages,
        @Nullable List<WalSummary.Share> recordTypes,
        @Nullable List<WalSummary.Share> databases,
        @Nullable List<Step> overTime,
        @Nullable Map<String, Map<String, Long>> archive,
        @Nullable List<TableShare> tables,
        @Nullable Integer top) {

    /** One change. Its saving is in record bytes, against the WAL as it is. */
    public record Lever(
            String kind,
            String change,
            long savingBytes,
            double savingPercent,
            String price,
            List<String> statements) {}

    /** {@code startedBy} is {@code checkpoint_timeout}, {@code max_wal_size} or null. */
    public record Checkpoints(
            int count,
            @Nullable Double medianSeconds,
            @Nullable Long medianWalBytes,
            @Nullable String startedBy,
            List<String> times,
            List<WhatIf> whatIf) {}

    /** The images and, by setting, the bytes that would remain. The margin is there where pages were sampled. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record WhatIf(
            @Nullable Integer factor,
            long images,
            @Nullable Long imagesMargin,
            Map<String, Long> walBytes,
            Map<String, Long> recordBytes) {}

    public record Step(String start, double seconds, long walBytes, long imageBytes) {}

    /** A table with its indexes, TOAST and partitions. */
    public record TableShare(
            String database,
            String name,
            long recordBytes,
            long updates,
            long hotUpdates,
            @Nullable Double judgedPercent,
            long fullPageUpdates,
            List<WalSummary.Share> parts,
            List<HotBlocker> hotBlockers) {}

    public record HotBlocker(String index, long updates, long savingBytes) {}
}
