package pagedyno.postgres.advice.tally;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import pagedyno.input.wal.BlockReference;
import pagedyno.input.wal.RecordTypes;
import pagedyno.input.wal.WalRecord;
import pagedyno.postgres.advice.answer.Sql;
import pagedyno.postgres.advice.answer.WalAnswer;
import pagedyno.postgres.advice.catalog.Catalog;
import pagedyno.postgres.advice.catalog.Names;
import pagedyno.postgres.advice.catalog.RelationMap;

/** Gives each byte of each record to one kind of {@link Work} on one relation, so that the shares add up. */
@SuppressWarnings("EnumOrdinal") // Arrays are what this hot path can afford.
public final class Causes {
    /** Files with a lower number are made by initdb. */
    private static final long FIRST_USERS_FILE = 16_384;

    private static final Set<Work> OF_TOAST = Set.of(Work.INSERTS, Work.DELETES, Work.INDEX_ENTRIES);

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Bytes(String file, long[] byWork) {
        Bytes(String file) {
            this(file, new long[Work.values().length]);
        }
    }

    private record Type(String name, @Nullable Work work, boolean inIndex) {}

    private record Key(
            Work work, @Nullable String database, @Nullable String table) {}

    private final int version;
    private final @Nullable Type[] types = new Type[RecordTypes.COUNT];
    private final RelationMap<Bytes> relations = new RelationMap<>(Bytes::new);
    private final Bytes noRelation = new Bytes("");
    private final Map<String, Long> withoutWords = new TreeMap<>();

    public Causes(int version) {
        this.version = version;
    }

    void add(WalRecord record) {
        Type type = typeOf(record);
        if (type.work == null) {
            withoutWords.merge(type.name, (long) record.length(), Long::sum);
            return;
        }
        int rest = record.length() - record.oldRowBytes();
        for (int i = 0; i < record.blockCount(); i++) {
            BlockReference block = record.block(i);
            if (block.hasImage()) {
                Work work = record.onlyHints(block) ? Work.HINT_IMAGES : type.work.ofImage(type.inIndex);
                relations.get(block).byWork[work.ordinal()] += block.storedLength();
                rest -= block.storedLength();
            }
        }
        long[] bytes = (record.blockCount() == 0 ? noRelation : relations.get(record.block(0))).byWork;
        bytes[Work.OLD_ROWS.ordinal()] += record.oldRowBytes();
        bytes[type.work.ordinal()] += rest;
    }

    private Type typeOf(WalRecord record) {
        int number = RecordTypes.of(record);
        Type type = types[number];
        if (type == null) {
            String name = RecordTypes.name(number, version);
            type = new Type(name, Work.of(name).orElse(null), name.matches("(Btree|Hash|Gin|Gist|SPGist|BRIN)/.*"));
            types[number] = type;
        }
        return type;
    }

    /** The largest first; after {@code most} of them, one stands for the rest. */
    public List<WalAnswer.Cause> list(Names names, int most) {
        Map<Key, Long> sums = new HashMap<>();
        Stream.concat(relations.values().stream(), Stream.of(noRelation)).forEach(bytes -> {
            for (Work work : Work.values()) {
                if (bytes.byWork[work.ordinal()] > 0) {
                    sums.merge(key(work, bytes.file, names), bytes.byWork[work.ordinal()], Long::sum);
                }
            }
        });
        List<WalAnswer.Cause> causes = new ArrayList<>();
        sums.forEach((key, bytes) -> causes.add(new WalAnswer.Cause(
                key.work.name().toLowerCase(Locale.ROOT).replace('_', '-'),
                key.database,
                key.table,
                bytes,
                key.work.words.replace("%s", subject(key, names)),
                key.work.why)));
        withoutWords.forEach((name, bytes) -> causes.add(new WalAnswer.Cause(
                "other",
                null,
                null,
                bytes,
                "records of the type " + name,
                "An extension or a newer PostgreSQL writes them; pg_waldump shows what they hold.")));
        causes.sort(Comparator.comparingLong(WalAnswer.Cause::recordBytes)
                .reversed()
                .thenComparing(WalAnswer.Cause::what));
        if (causes.size() > most) {
            List<WalAnswer.Cause> rest = causes.subList(most, causes.size());
            long bytes = rest.stream().mapToLong(WalAnswer.Cause::recordBytes).sum();
            rest.clear();
            causes.add(
                    new WalAnswer.Cause("rest", null, null, bytes, "all smaller causes", "A larger --top lists them."));
        }
        return causes;
    }

    private static Key key(Work work, String file, Names names) {
        if (!work.namesTable() || !file.contains("/")) {
            return new Key(work, null, null);
        }
        Catalog.Relation relation = names.find(file).orElse(null);
        if (relation == null) {
            boolean isSystem = Long.parseLong(file.substring(file.lastIndexOf('/') + 1)) < FIRST_USERS_FILE;
            return isSystem ? ofSystem(work, file.matches(".*/(2613|2683)")) : new Key(work, null, file);
        }
        Catalog.Relation table = names.owners(relation).getLast();
        if (table.schema().equals("pg_catalog")) {
            return ofSystem(work, table.name().equals("pg_largeobject"));
        }
        boolean isToast = relation.schema().equals("pg_toast") && OF_TOAST.contains(work);
        return new Key(isToast ? Work.LARGE_VALUES : work, table.database(), table.label());
    }

    private static Key ofSystem(Work work, boolean holdsLargeObjects) {
        return work == Work.NEW_PAGES || work == Work.VACUUM
                ? new Key(work, null, "pg_catalog")
                : new Key(holdsLargeObjects ? Work.LARGE_OBJECTS : Work.SCHEMA_CHANGES, null, null);
    }

    private static String subject(Key key, Names names) {
        if (key.table == null) {
            return RelationMap.FURTHER;
        }
        if (key.database == null) {
            return key.table.contains("/") ? "the file " + key.table : key.table;
        }
        return Sql.printable(
                key.table + (key.database.equals(names.firstDatabase()) ? "" : " in the database " + key.database));
    }
}
