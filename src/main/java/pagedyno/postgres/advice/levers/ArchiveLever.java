package pagedyno.postgres.advice.levers;

import java.util.List;
import java.util.Optional;
import pagedyno.harness.result.NumberText;
import pagedyno.input.wal.WalLayout;
import pagedyno.postgres.advice.answer.Lever;
import pagedyno.postgres.advice.answer.Sql;
import pagedyno.postgres.advice.tally.Switches;

/** Raises {@code archive_timeout} where it fills the WAL files with padding. */
record ArchiveLever(Evidence evidence) {
    private static final String SETTING = "archive_timeout";
    private static final int FEWEST_SWITCHES = 3;
    private static final int FACTOR = 5;

    /** No one should be told to risk more than this. */
    private static final long LONGEST_SECONDS = 900;

    private Switches switches() {
        return evidence.tallies.switches;
    }

    private WalLayout files() {
        return evidence.storage.replay.asWritten;
    }

    /** A switch or two are those of a backup. */
    private double paddedShare() {
        return switches().count() < FEWEST_SWITCHES ? 0 : (double) files().paddedBytes() / (double) files().bytes();
    }

    /** Whether smaller records would leave the files nearly as they are. */
    boolean filesArePadding() {
        return paddedShare() >= 0.9 || propose().isPresent();
    }

    /** The switches must come about as often as the setting asks for them. A quiet server skips some. */
    Optional<Lever> propose() {
        long now = evidence.server.seconds(SETTING).orElse(0L);
        double apart = switches().meanSeconds();
        boolean followsSetting = now > 0 && apart >= 0.7 * (double) now && apart <= 3.0 * (double) now;
        if (!followsSetting || now >= LONGEST_SECONDS || paddedShare() < 0.5) {
            return Optional.empty();
        }
        Lever lever = lever(Math.min(LONGEST_SECONDS, FACTOR * now));
        return lever.savingPercent() >= 100 * Advice.LEAST_SHARE ? Optional.of(lever) : Optional.empty();
    }

    /** There is then at most one switch in that time, and the records may fill some segments more. */
    private Lever lever(long seconds) {
        long segment = evidence.format.segmentSize();
        long left = (long) Math.ceil((double) switches().count() * switches().meanSeconds() / (double) seconds)
                + evidence.tallies.breakdown.total.recordBytes / segment;
        long saved = Math.min(files().paddedBytes(), (switches().count() - left) * segment);
        return new Lever(
                SETTING,
                "Raise archive_timeout to " + seconds + " s",
                seen(),
                saved,
                100.0 * (double) saved / (double) files().bytes(),
                true,
                "If the host is lost, the archive may lack the last " + seconds
                        + " s of commits. An archive that compresses its files loses the padding anyway.",
                List.of(evidence.server.set(SETTING, seconds + "s"), Sql.RELOAD));
    }

    private String seen() {
        return NumberText.count(switches().count(), "segment") + " were left before they were full, so "
                + NumberText.bytes((double) files().bytes()) + " of WAL files hold only "
                + NumberText.bytes((double) evidence.tallies.breakdown.total.recordBytes) + " of records.";
    }

    /** What was seen, where it carries no advice. */
    Optional<String> finding() {
        if (paddedShare() < 0.1 || propose().isPresent()) {
            return Optional.empty();
        }
        return Optional.of(seen()
                + " Smaller records do not shrink such files. archive_timeout leaves segments early, and so do backups and pg_switch_wal()"
                + (evidence.server.seconds(SETTING).isEmpty() ? ": give --connect to learn which." : "."));
    }
}
