package pagedyno.postgres.advice.catalog;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Json;
import pagedyno.input.wal.WalFormat;
import pagedyno.postgres.advice.answer.Sql;

/**
 * What {@code catalog.json} holds: a cluster's names, columns and indexes at one moment.
 *
 * @param databases by oid
 * @param retention absent from the files of b71623d and before, as {@code materialized} is
 */
public record Catalog(
        int format,
        String systemId,
        Map<String, String> settings,
        Map<String, String> databases,
        List<Relation> relations,
        @Nullable Retention retention) {
    public static final String FILE = "catalog.json";
    static final int FORMAT = 1;

    /** A table, an index or another relation.
     *
     * @param id its database's oid and its own
     * @param file tablespace/database/filenode, as WAL names it; null without storage
     * @param parent the id of the table that an index or a TOAST table belongs to
     * @param root the id of the partitioned table or index that it is a part of
     * @param columns for a table with indexes: each attribute's length, or a negative number where that varies, and its alignment
     * @param indexed for an index: the attributes whose change rules out a HOT update; 0 is the whole row, which always does
     * @param constraint whether an index enforces uniqueness or an exclusion
     * @param fillfactor of a plain table. This and the next two are absent from the files of 5c11373
     * @param definition the statement that made an index
     * @param scans how often queries have used an index, on this server and since its counters were reset
     * @param index absent from the files of 1655901 and before
     */
    public record Relation(
            String id,
            @Nullable String file,
            String database,
            String schema,
            String name,
            @Nullable String parent,
            @Nullable String root,
            @Nullable List<List<Integer>> columns,
            @Nullable List<Integer> indexed,
            boolean constraint,
            @Nullable Integer fillfactor,
            @Nullable String definition,
            @Nullable Long scans,
            @Nullable Index index,
            @Nullable Boolean materialized) {
        public Relation {
            requireNonNull(id);
            requireNonNull(database);
            requireNonNull(schema);
            requireNonNull(name);
            if (columns != null
                    && columns.stream()
                            .anyMatch(column -> column.size() != 2 || Integer.bitCount(column.getLast()) != 1)) {
                throw new IllegalArgumentException("a column needs a length and an alignment");
            }
        }

        /** Relations are keys on the path of every update, where comparing all columns would be slow. */
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Relation relation && id.equals(relation.id);
        }

        @Override
        public int hashCode() {
            return id.hashCode();
        }

        public String label() {
            return schema + "." + name;
        }

        public String quoted() {
            return Sql.name(schema, name);
        }

        public String oid() {
            return id.substring(id.indexOf('/') + 1);
        }

        /** Whether it is the user's, and its names survived the way here: bytes that are no UTF-8 do not. */
        public boolean canBeChanged() {
            return !schema.matches("pg_.*|information_schema")
                    && id.matches("\\d+/\\d+")
                    && database.equals(Sql.printable(database))
                    && !(database + label() + definition).contains("\uFFFD");
        }
    }

    /**
     * What an index is used for, and what its definition leaves out.
     *
     * @param foreignKeys those of its table that it can serve
     * @param statistics the targets that were set, by the number of its column
     * @param attachedTo the id of the partitioned index just above it
     */
    public record Index(
            boolean clustered,
            List<String> foreignKeys,
            @Nullable String tablespace,
            @Nullable String comment,
            Map<Integer, Integer> statistics,
            @Nullable String attachedTo) {
        public Index {
            foreignKeys = List.copyOf(foreignKeys);
            statistics = new TreeMap<>(statistics);
        }
    }

    public Catalog {
        requireNonNull(systemId);
        settings = new TreeMap<>(settings);
        databases = new TreeMap<>(databases);
        relations = List.copyOf(relations);
    }

    public static Catalog read(Path file) {
        Catalog catalog = Json.read(file, Catalog.class, "catalogue");
        if (catalog.format != FORMAT) {
            throw new Failure(file + ": catalogue format " + catalog.format + " is not read, only " + FORMAT);
        }
        return catalog;
    }

    /** Its numbers would name the wrong relations. */
    public void refuseUnlessOf(WalFormat wal, String source) {
        if (!systemId.equals(Long.toString(wal.systemId()))) {
            throw new Failure(source + ": this catalogue is of another cluster (system " + systemId
                    + ") than the WAL (system " + wal.systemId() + ")");
        }
    }
}
