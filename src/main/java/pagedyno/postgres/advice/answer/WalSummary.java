package pagedyno.postgres.advice.answer;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.result.Estimate;
import pagedyno.input.wal.WalProblem;

/** The top-level fields of a {@code wal} run; {@code docs/results.md} explains them. */
public record WalSummary(
        int postgresVersion,
        long records,
        long recordBytes,
        long walBytes,
        long images,
        long imageBytes,
        long uncompressedImageBytes,
        Map<String, Long> imagesByCompression,
        String firstLsn,
        String lastLsn,
        @Nullable Double seconds,
        long updates,
        long hotUpdates,
        double sampledShare,
        Map<String, Setting> settings,
        Recommendation recommendation,
        List<Share> resourceManagers,
        List<Share> relations,
        List<WalProblem> problems) {
    public static final String SUITE = "wal";

    /** The same records under one {@code wal_compression}. The margin is that of a 95% interval under sampling. */
    public record Setting(
            boolean inThisVersion,
            @Nullable Long imageBytes,
            @Nullable Long recordBytes,
            @Nullable Long walBytes,
            @Nullable Long walBytesMargin,
            @Nullable Long paddingBytes,
            @Nullable Double savingPercent,
            @Nullable Estimate cpuNanosPerImage,
            @Nullable Double cores) {
        public static Setting untried(boolean inThisVersion) {
            return new Setting(inThisVersion, null, null, null, null, null, null, null, null);
        }
    }

    /** The setting to use, which may be the one in use. It and its statement are absent where the WAL does not show which. */
    public record Recommendation(
            @Nullable String setting, @Nullable String statement, List<String> sentences) {}

    /** The WAL of one resource manager, type of record, database or relation. A relation has a label where its name is known. */
    public record Share(
            String name,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String label,

            long records,
            long recordBytes,
            long images,
            long imageBytes,
            long updates,
            long hotUpdates) {}
}
