package pagedyno.postgres.advice.tally;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import pagedyno.input.wal.BlockReference;
import pagedyno.input.wal.UpdatePairs;
import pagedyno.input.wal.WalRecord;
import pagedyno.postgres.advice.catalog.Catalog;
import pagedyno.postgres.advice.catalog.Names;
import pagedyno.postgres.advice.catalog.RelationMap;

/**
 * Why updates were not HOT, and what the index entries that followed them cost. Those come from the same transaction,
 * before its next tuple. An image among them counts only if no other record needs it later in its cycle.
 */
public final class HotBlockers implements UpdatePairs.Sink {
    private static final int TRANSACTIONS = 1 << 12;

    /** One index that alone kept updates from being HOT or, without an index, a table's full pages. */
    public static final class Cause {
        public final Catalog.Relation table;
        public final Catalog.@Nullable Relation index;
        final int tag;
        public long updates;

        /** In the table's other indexes. */
        public long entryBytes;

        Cause(Catalog.Relation table, Catalog.@Nullable Relation index, int tag) {
            this.table = table;
            this.index = index;
            this.tag = tag;
        }
    }

    /** Of a table with its partitions: the updates that were not HOT, and those of them whose tuples could be compared. */
    static final class Judged {
        public long updates;
        long judged;
    }

    private final Names names;
    private final RelationMap<Optional<Catalog.Relation>> relations;
    private final Map<String, Judged> tables = new HashMap<>();
    private final Map<String, Cause> causes = new HashMap<>();
    private final List<Cause> byTag = new ArrayList<>();
    private final PendingImages pending = new PendingImages();

    /** By the low bits of a transaction: its id, and why its last tuple needed index entries. */
    private final int[] xids = new int[TRANSACTIONS];

    private final @Nullable Cause[] current = new Cause[TRANSACTIONS];

    private @Nullable WalRecord update;

    public HotBlockers(Names names) {
        this.names = names;
        relations = new RelationMap<>(names::find);
    }

    /** Comes before the record's {@link #update}, if it has one. */
    public void see(WalRecord record) {
        update = null;
        int slot = record.xid() & (TRANSACTIONS - 1);
        Catalog.Relation relation =
                record.blockCount() == 0 ? null : relations.get(record.block(0)).orElse(null);
        if (record.addsTuples()) {
            current[slot] = null;
            if (relation != null && record.isUpdate() && !record.isHotUpdate()) {
                tables.computeIfAbsent(names.root(relation).id(), _ -> new Judged()).updates++;
                update = record;
            }
        } else if (relation != null && relation.indexed() != null) {
            Cause cause = xids[slot] == record.xid() ? current[slot] : null;
            boolean follows = cause != null
                    && names.owners(relation).getLast().equals(cause.table)
                    && !names.root(relation).equals(cause.index);
            addEntry(record, follows ? cause : null);
        }
    }

    private void addEntry(WalRecord record, @Nullable Cause cause) {
        if (cause != null) {
            cause.entryBytes += record.length();
        }
        for (int i = 0; i < record.blockCount(); i++) {
            BlockReference block = record.block(i);
            long entry = pending.get(block.pageHash());
            if (PendingImages.length(entry) > 0
                    && (block.hasImage() || cause == null || cause.tag != PendingImages.tag(entry))) {
                pending.settle(block.pageHash());
                byTag.get(PendingImages.tag(entry)).entryBytes -=
                        block.hasImage() ? 0 : pending.weight() * PendingImages.length(entry);
            }
            if (cause != null && block.hasImage()) {
                pending.put(block.pageHash(), cause.tag, block.storedLength());
            }
        }
    }

    @Override
    public void update(byte[] old, byte[] updated, int loggedBytes) {
        WalRecord record = update;
        Catalog.Relation heap =
                record == null ? null : relations.get(record.block(0)).orElse(null);
        if (record == null || heap == null || heap.columns() == null) {
            return;
        }
        TupleChanges.between(old, updated, heap.columns()).ifPresent(changed -> {
            Catalog.Relation table = names.root(heap);
            requireNonNull(tables.get(table.id())).judged++;
            List<Catalog.Relation> blockers = names.indexes(heap).stream()
                    .filter(index -> requireNonNull(index.indexed()).stream()
                            .anyMatch(attribute -> attribute > 0 && changed.get(attribute)))
                    .toList();
            // An update that left its page would not have been HOT without the index either.
            if (blockers.size() == (record.leavesPage() ? 0 : 1)) {
                blame(record.xid(), table, blockers.isEmpty() ? null : names.root(blockers.getFirst()));
            }
        });
    }

    private void blame(int xid, Catalog.Relation table, Catalog.@Nullable Relation index) {
        String key = requireNonNullElse(index, table).id();
        if (!causes.containsKey(key) && byTag.size() < PendingImages.TAGS) {
            byTag.add(new Cause(table, index, byTag.size()));
            causes.put(key, byTag.getLast());
        }
        Cause cause = causes.get(key);
        if (cause != null) {
            cause.updates++;
            xids[xid & (TRANSACTIONS - 1)] = xid;
            current[xid & (TRANSACTIONS - 1)] = cause;
        }
    }

    public List<Cause> causes(Catalog.Relation table) {
        return byTag.stream()
                .filter(cause -> cause.table.id().equals(table.id()))
                .toList();
    }

    /** NaN where every update was HOT. */
    public double judgedShare(Catalog.Relation table) {
        Judged counts = tables.getOrDefault(table.id(), new Judged());
        return (double) counts.judged / (double) counts.updates;
    }
}
