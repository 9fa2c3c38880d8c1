package pagedyno.postgres.advice.catalog;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.result.NumberText;
import pagedyno.postgres.advice.answer.Sql;

/**
 * What may keep a server from removing old WAL files.
 *
 * @param failedFile the file at which the archiver is stuck
 * @param archiverIsUnset whether {@code archive_mode} is on with no command and no library
 */
public record Retention(
        List<Slot> slots,
        @Nullable String failedFile,
        boolean archiverIsUnset,
        long keepBytes,
        long maxBytes,
        long segmentBytes) {

    /** A replication slot, and the WAL that it still needs. */
    public record Slot(String name, boolean active, long bytes) {}

    public Retention {
        slots = List.copyOf(slots);
    }

    /** One for each thing that does. A slot in use counts only once it holds more than checkpoints would. */
    public List<String> sentences() {
        List<String> sentences = new ArrayList<>();
        for (Slot slot : slots) {
            if (slot.bytes >= (slot.active ? maxBytes : Math.min(segmentBytes, maxBytes))) {
                String why = slot.active
                        ? "its consumer is that far behind."
                        : "nothing reads from it. Find out whose it is: its consumer cannot go on without it.";
                sentences.add("The replication slot " + Sql.printable(slot.name) + " holds "
                        + NumberText.bytes((double) slot.bytes) + " of WAL, and " + why);
            }
        }
        if (failedFile != null) {
            sentences.add("Archiving fails at the file " + Sql.printable(failedFile)
                    + ", so that and all later ones stay. The server's log says why its archive_command fails.");
        } else if (archiverIsUnset) {
            sentences.add("archive_mode is on without an archive_command, so every WAL file stays.");
        }
        if (keepBytes >= maxBytes) {
            sentences.add("wal_keep_size holds the last " + NumberText.bytes((double) keepBytes) + " of WAL.");
        }
        if (!sentences.isEmpty()) {
            sentences.set(0, "pg_wal cannot shrink, however little is written. " + sentences.getFirst());
        }
        return sentences;
    }
}
