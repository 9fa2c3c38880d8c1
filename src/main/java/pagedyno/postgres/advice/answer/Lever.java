package pagedyno.postgres.advice.answer;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One change that writes less WAL. Runs of 5c11373 lack the evidence and {@code atLeast}.
 *
 * @param evidence what the WAL showed
 * @param savingBytes in record bytes under the settings in use; for {@code archive_timeout}, in bytes of WAL files
 * @param atLeast whether the real saving may well be larger
 * @param statements they work as they stand, in psql, connected to the database of the catalogue
 */
@JsonIgnoreProperties(value = "promise", allowGetters = true)
public record Lever(
        String kind,
        String change,
        @Nullable String evidence,
        long savingBytes,
        double savingPercent,
        @Nullable Boolean atLeast,
        String price,
        List<Sql> statements) {

    /** A floor is rounded well down, since the padding between records shrinks less than they do. */
    @JsonProperty
    public String promise() {
        return (atLeast != null && atLeast
                        ? "at least " + (int) (savingPercent - 1)
                        : "about " + Math.round(savingPercent))
                + "% less WAL";
    }
}
