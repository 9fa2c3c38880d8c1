package pagedyno.postgres.advice.levers;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import pagedyno.harness.result.NumberText;
import pagedyno.postgres.advice.answer.Sql;
import pagedyno.postgres.advice.catalog.Catalog;
import pagedyno.postgres.advice.tally.IndexWrites;
import pagedyno.postgres.advice.tally.NewPages;
import pagedyno.postgres.advice.tally.TableUpdates;

/** Lowers the fillfactor of a table, or of each partition, whose updates had to leave pages that were filled within this WAL. */
record FillfactorLever(Evidence evidence, TableUpdates updates) {
    private static final int FEWEST_UPDATES = 30;

    /** The highest value is taken that gives this share of what is to be had. */
    private static final double NEARLY = 0.9;

    /** Enough room for a second version of every row. */
    private static final double LOWEST_SHARE = 0.45;

    /** Those that changed no indexed column. */
    long fullPageUpdates() {
        return updates.leaving.blockedBy(Set.of());
    }

    /** Only their index entries count, without images. */
    private double bytesOf(double leavingUpdates) {
        return leavingUpdates
                / (double) Math.max(1, updates.leaving.updates)
                * updates.leaving.shareBlockedBy(Set.of())
                * (double) updates.indexes.stream()
                        .mapToLong(writes -> writes.plainBytes(IndexWrites.After.LEAVING_UPDATE))
                        .sum();
    }

    private static OptionalInt lower(NewPages pages) {
        int lowest = Math.max(10, (int) (LOWEST_SHARE * pages.fillfactor()) / NewPages.STEP * NewPages.STEP);
        return IntStream.iterate(
                        (pages.fillfactor() - 1) / NewPages.STEP * NewPages.STEP,
                        value -> value >= lowest,
                        value -> value - NewPages.STEP)
                .filter(value -> pages.stayingAt(value) >= Math.max(FEWEST_UPDATES, NEARLY * pages.stayingAt(lowest)))
                .findFirst();
    }

    Optional<Proposal> propose() {
        List<Sql> statements = new ArrayList<>();
        double staying = 0;
        double growth = 1;
        for (Map.Entry<Catalog.Relation, NewPages> leaf : updates.newPages.entrySet()) {
            OptionalInt lower = lower(leaf.getValue());
            if (lower.isPresent() && leaf.getKey().canBeChanged()) {
                int value = lower.orElseThrow();
                statements.add(new Sql("ALTER TABLE " + leaf.getKey().quoted() + " SET (fillfactor = " + value + ");"));
                staying += leaf.getValue().stayingAt(value);
                growth = Math.max(growth, (double) leaf.getValue().fillfactor() / value);
            }
        }
        if (statements.isEmpty() || updates.leaving.judged < FEWEST_UPDATES) {
            return Optional.empty();
        }
        double saved = bytesOf(staying);
        String change = "Lower the fillfactor of " + Sql.printable(updates.table.label());
        String seen = NumberText.count(Math.round(staying * updates.leaving.shareBlockedBy(Set.of())), "update")
                + " would have been HOT with that much room on the pages that this WAL filled.";
        String price =
                "New rows take up to " + NumberText.fixed(growth, 1) + " times the space. Old pages stay as they are"
                        + (updates.table.file() == null ? ", and each new partition needs the setting too." : ".");
        List<Sql> sql = evidence.inDatabaseOf(updates.table, statements);
        return Optional.of(
                new Proposal(evidence.lever("fillfactor", change, seen, saved, true, price, sql), _ -> saved));
    }

    /** What was seen, where it carries no advice. */
    Optional<String> finding() {
        double bytes = bytesOf((double) updates.leaving.updates);
        if (!updates.table.canBeChanged()
                || fullPageUpdates() < FEWEST_UPDATES
                || bytes < Advice.LEAST_SHARE * evidence.recordBytes) {
            return Optional.empty();
        }
        return Optional.of(NumberText.count(fullPageUpdates(), "update") + " of " + Sql.printable(updates.table.label())
                + " had to leave a full page, and their index entries are " + evidence.percent(bytes)
                + " of the records. A lower fillfactor gives old pages no room until the table is rewritten, so this WAL does not show"
                + " what it would save. `live pgbench` with --init and --script measures that.");
    }
}
