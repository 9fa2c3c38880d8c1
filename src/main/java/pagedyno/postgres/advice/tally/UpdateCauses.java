package pagedyno.postgres.advice.tally;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import pagedyno.input.wal.BlockReference;
import pagedyno.input.wal.UpdatePairs;
import pagedyno.input.wal.WalRecord;
import pagedyno.postgres.advice.catalog.Catalog;
import pagedyno.postgres.advice.catalog.Names;
import pagedyno.postgres.advice.catalog.RelationMap;
import pagedyno.postgres.advice.recompress.ImageSums;

/**
 * Follows the updates that were not HOT. The index entries of one come from the same transaction, before its next tuple.
 * So every entry is tied to its update, even where the rows are unknown.
 */
public final class UpdateCauses implements UpdatePairs.Sink {
    private static final int TRANSACTIONS = 1 << 12;

    /** What a tuple on a page has beyond its block data: the rest of its header, its line pointer, and padding. */
    private static final int TUPLE_OVERHEAD = 29;

    private final Names names;
    private final RelationMap<Known> relations;
    private final Map<String, TableUpdates> tables = new LinkedHashMap<>();
    private final PageSample<IndexWrites.Pending> pendingImages = new PageSample<>();
    private final PageSample<NewPages.Page> newPages = new PageSample<>();

    /** By the low bits of a transaction. */
    private final @Nullable Last[] lastUpdates = new Last[TRANSACTIONS];

    private @Nullable WalRecord update;

    /** All three are null for a file that the catalogue lacks. */
    private record Known(
            Catalog.@Nullable Relation relation,
            @Nullable TableUpdates table,
            @Nullable IndexWrites index) {}

    private record Last(int xid, TableUpdates table, IndexWrites.After kind) {}

    public UpdateCauses(Names names) {
        this.names = names;
        relations = new RelationMap<>(file -> names.find(file).map(this::know).orElse(new Known(null, null, null)));
    }

    private Known know(Catalog.Relation relation) {
        Catalog.Relation root = relation.indexed() == null
                ? names.root(relation)
                : names.root(names.owners(relation).get(1));
        TableUpdates table = tables.computeIfAbsent(root.id(), _ -> new TableUpdates(root));
        IndexWrites index = relation.indexed() == null ? null : new IndexWrites(relation);
        if (index != null) {
            table.indexes.add(index);
        }
        return new Known(relation, table, index);
    }

    /** Comes before the record's {@link #update}, if it has one. Returns the sums that its images went into, if any. */
    public @Nullable ImageSums see(WalRecord record) {
        update = null;
        if (record.blockCount() == 0 || names.isEmpty()) {
            return null;
        }
        Known known = relations.get(record.block(0));
        int slot = record.xid() & (TRANSACTIONS - 1);
        if (record.addsTuples()) {
            lastUpdates[slot] = known.relation == null || known.table == null
                    ? null
                    : addTuples(record, known.relation, known.table);
        } else if (known.index != null && !record.logsNewPages()) {
            Last last = lastUpdates[slot];
            addEntry(
                    record,
                    known.index,
                    last != null && last.xid == record.xid() && last.table.equals(known.table)
                            ? last.kind
                            : IndexWrites.After.ANYTHING_ELSE);
            return known.index.images;
        }
        return null;
    }

    private @Nullable Last addTuples(WalRecord record, Catalog.Relation heap, TableUpdates table) {
        BlockReference block = record.block(0);
        Integer fillfactor = heap.fillfactor();
        if (block.startsPage() && fillfactor != null) {
            NewPages.Page earlier = newPages.remove(block.pageHash());
            if (earlier != null) {
                earlier.settle(newPages.weight());
            }
            newPages.put(
                    block.pageHash(),
                    new NewPages.Page(table.newPages.computeIfAbsent(heap, _ -> new NewPages(fillfactor))));
        }
        if (!record.isUpdate() || record.isHotUpdate()) {
            return null;
        }
        update = record;
        if (!record.leavesPage()) {
            table.staying.updates++;
            return new Last(record.xid(), table, IndexWrites.After.STAYING_UPDATE);
        }
        table.leaving.updates++;
        NewPages.Page left = newPages.get(record.block(1).pageHash());
        if (left != null) {
            left.addLeaver(block.dataLength() == 0 ? 0 : block.dataLength() + TUPLE_OVERHEAD);
        }
        return new Last(record.xid(), table, IndexWrites.After.LEAVING_UPDATE);
    }

    /** An image goes with its entry only if no other kind of record needs it later in its cycle. The page's next image ends that cycle. */
    private void addEntry(WalRecord record, IndexWrites index, IndexWrites.After cause) {
        boolean mayGo = cause == IndexWrites.After.STAYING_UPDATE;
        int plainBytes = record.length();
        for (int i = 0; i < record.blockCount(); i++) {
            BlockReference block = record.block(i);
            IndexWrites.Pending pending = pendingImages.remove(block.pageHash());
            if (block.hasImage()) {
                plainBytes -= block.storedLength();
                index.images.add(block.rawLength(), block);
                if (pending != null) {
                    pending.settle(pendingImages.weight());
                }
                pending = new IndexWrites.Pending(index, block.rawLength());
            } else if (pending != null) {
                pending.entries++;
            }
            if (pending != null && mayGo) {
                pendingImages.put(block.pageHash(), pending);
            }
        }
        index.add(cause, plainBytes);
    }

    @Override
    public void update(byte[] old, byte[] updated, int loggedBytes) {
        WalRecord record = update;
        if (record != null
                && relations.get(record.block(0)) instanceof Known(Catalog.Relation heap, TableUpdates table, var _)
                && heap != null
                && table != null
                && heap.columns() != null) {
            TupleChanges.between(old, updated, heap.columns())
                    .ifPresent(changed -> (record.leavesPage() ? table.leaving : table.staying)
                            .judge(names.indexes(heap).stream()
                                    .filter(index -> requireNonNull(index.indexed()).stream()
                                            .anyMatch(attribute ->
                                                    attribute == 0 || (attribute > 0 && changed.get(attribute))))
                                    .map(names::root)
                                    .collect(toSet())));
        }
    }

    public void finish() {
        pendingImages.values().forEach(image -> image.settle(pendingImages.weight()));
        newPages.values().forEach(page -> page.settle(newPages.weight()));
    }

    public Collection<TableUpdates> tables() {
        return tables.values();
    }
}
