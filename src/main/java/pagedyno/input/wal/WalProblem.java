package pagedyno.input.wal;

import org.jspecify.annotations.Nullable;

/**
 * Something that kept WAL from being counted.
 *
 * @param kind {@code damage}, {@code gap}, {@code cut} or {@code skipped}
 * @param resumedLsn the next sound record, where there is a lost range
 */
public record WalProblem(
        String kind, String file, String lsn, @Nullable String resumedLsn, String reason) {
    public String sentence() {
        return file + ": " + kind + " at " + lsn + ": " + reason
                + (resumedLsn == null ? "." : "; the WAL up to " + resumedLsn + " is lost.");
    }
}
