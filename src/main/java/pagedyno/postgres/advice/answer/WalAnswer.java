package pagedyno.postgres.advice.answer;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The top-level fields of a {@code wal} run that say how to write less; {@code docs/results.md} explains them. Runs of
 * 85ec96b have none of them, those up to 1655901 no {@code causes}, and those up to b71623d no {@code retention}.
 */
public record WalAnswer(
        @Nullable List<String> retention,
        @Nullable List<Cause> causes,
        @Nullable List<Lever> levers,
        @Nullable Lever combined,
        @Nullable List<String> findings,
        @Nullable Checkpoints checkpoints,
        @Nullable WhatIf withoutHintImages,
        @Nullable List<WalSummary.Share> recordTypes,
        @Nullable List<WalSummary.Share> databases,
        @Nullable List<Step> overTime,
        @Nullable Map<String, Map<String, Long>> archive,
        @Nullable List<TableShare> tables,
        @Nullable Integer top) {

    /** All that there is to paste. */
    public List<Sql> sql() {
        return Stream.concat(Stream.ofNullable(combined), requireNonNullElse(levers, List.<Lever>of()).stream())
                .findFirst()
                .map(Lever::statements)
                .orElse(List.of());
    }

    /** {@code startedBy} is {@code checkpoint_timeout}, {@code max_wal_size} or null: what ended the cycles that hold most of the WAL. */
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

    /** The bytes of one kind of work, by one statement, on one table. {@code table} is a file's numbers where no catalogue names it. */
    public record Cause(
            String kind,
            @Nullable String database,
            @Nullable String table,
            long recordBytes,
            String what,
            String why) {}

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

    /** One index, or several that only together kept those updates from being HOT. */
    public record HotBlocker(String index, long updates, long savingBytes) {}
}
