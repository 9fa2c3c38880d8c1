package pagedyno.postgres.advice.levers;

import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import pagedyno.harness.result.NumberText;
import pagedyno.postgres.advice.answer.Sql;
import pagedyno.postgres.advice.catalog.Catalog;
import pagedyno.postgres.advice.tally.IndexWrites;
import pagedyno.postgres.advice.tally.TableUpdates;

/** Drops the indexes whose columns kept a table's updates from being HOT: one, or all that share such a column. */
record IndexLever(Evidence evidence, TableUpdates updates, Set<Catalog.Relation> dropped) {
    private static final int FEWEST_UPDATES = 30;

    /** Otherwise the index serves inserts, and its WAL is simply the cost of having it. */
    private static final double LEAST_SHARE_OF_ENTRIES = 0.1;

    /** Each set that was seen, the largest saving first. */
    static List<IndexLever> of(Evidence evidence, TableUpdates updates) {
        return updates.staying.blockerSets().stream()
                .map(set -> new IndexLever(evidence, updates, set))
                .sorted(Comparator.comparingDouble(lever -> -lever.saving(evidence.today)))
                .toList();
    }

    long blocked() {
        return updates.staying.blockedBy(dropped);
    }

    private Stream<IndexWrites> own() {
        return updates.indexes.stream().filter(this::isDropped);
    }

    private boolean isDropped(IndexWrites writes) {
        return dropped.contains(evidence.names.root(writes.index));
    }

    /** All that those indexes wrote, and the other indexes' entries for the updates that turn HOT. With fewer checkpoints, one image in so many is sure to be left. */
    double saving(Evidence.Given given) {
        double share = updates.staying.shareBlockedBy(dropped);
        double bytes = 0;
        for (IndexWrites writes : updates.indexes) {
            double images = isDropped(writes) ? (double) writes.images.rawBytes : writes.imageBytesWithout(share);
            double compressed = writes.images.savedShare(given.setting(), evidence.storage.savedShare(given.setting()));
            double entries = isDropped(writes)
                    ? (double) writes.plainBytes(IndexWrites.After.values())
                    : share * (double) writes.plainBytes(IndexWrites.After.STAYING_UPDATE);
            bytes += images * (1 - compressed) / given.cyclesInOne() + entries;
        }
        return bytes;
    }

    /** An index that enforces a constraint is never offered. */
    boolean isOffered() {
        return dropped.stream().allMatch(index -> index.canBeChanged() && !index.constraint())
                && updates.staying.judged >= FEWEST_UPDATES
                && blocked() >= FEWEST_UPDATES
                && (double) ((blocked() + updates.leaving.blockedBy(dropped)) * dropped.size())
                        >= LEAST_SHARE_OF_ENTRIES
                                * (double) own().mapToLong(IndexWrites::records).sum();
    }

    private List<Catalog.Relation> inOrder() {
        return dropped.stream()
                .sorted(Comparator.comparing(Catalog.Relation::label))
                .toList();
    }

    String names() {
        return inOrder().stream().map(Catalog.Relation::label).collect(joining(" and "));
    }

    Proposal propose() {
        boolean one = dropped.size() == 1;
        List<IndexDrop> drops = inOrder().stream()
                .map(index -> new IndexDrop(evidence.names, index))
                .toList();
        List<Long> scans = drops.stream().flatMap(IndexDrop::scans).toList();
        long scanCount = scans.stream().mapToLong(Long::longValue).sum();
        String reads = scans.isEmpty()
                ? "The WAL does not show reads: look at pg_stat_user_indexes on every server first."
                : "This server counted " + NumberText.count(scanCount, "scan")
                        + "; look at pg_stat_user_indexes on each standby too.";
        String uses = drops.stream().flatMap(IndexDrop::uses).map(" "::concat).collect(joining());
        String price = "Queries may need " + (one ? "it. " : "them. ") + reads + uses
                + " So the SQL has the drop only as a comment.";
        String change = (one ? "Drop the index " : "Drop the indexes ") + Sql.printable(names());
        String seen = (one ? "It alone" : "Together they") + " kept " + NumberText.count(blocked(), "update")
                + " from being HOT.";
        List<Sql> sql = evidence.inDatabaseOf(
                updates.table, drops.stream().flatMap(IndexDrop::statements).toList());
        return new Proposal(
                evidence.lever("index", change, seen, saving(evidence.today), true, price, sql), this::saving);
    }
}
