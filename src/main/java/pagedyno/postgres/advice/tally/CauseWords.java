package pagedyno.postgres.advice.tally;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import pagedyno.postgres.advice.answer.Sql;
import pagedyno.postgres.advice.answer.WalAnswer;
import pagedyno.postgres.advice.catalog.Catalog;
import pagedyno.postgres.advice.catalog.Names;
import pagedyno.postgres.advice.catalog.RelationMap;

/** Adds up the files' bytes by table, and says in words what wrote them. */
record CauseWords(Names names) {
    private static final Set<Work> OF_TOAST = Set.of(Work.INSERTS, Work.DELETES, Work.INDEX_ENTRIES);
    private static final Set<Statement> OF_ROWS = Set.of(Statement.INSERT, Statement.UPDATE, Statement.DELETE);
    private static final String GONE = "files that have since been dropped or replaced";
    private static final String ROLLED_BACK =
            " None of this work remains: its transactions were rolled back, as they are when a statement fails on a duplicate key.";
    private static final String READERS =
            " The WAL does not tell which read them: SELECT, COPY TO, ANALYZE, VACUUM, CREATE INDEX, REINDEX, ALTER TABLE, or the search of an INSERT, UPDATE, DELETE or MERGE.";

    /** {@code subject} is the table in words. */
    private record Key(
            Work work,
            Statement statement,
            boolean rolledBack,
            @Nullable String database,
            @Nullable String table,
            String subject) {}

    List<WalAnswer.Cause> list(List<WalFile> files, Map<String, Long> withoutWords, int most) {
        Map<Key, Long> sums = new HashMap<>();
        files.forEach(file -> file.bytes.forEach((cause, sum) -> sums.merge(key(file, cause), sum[0], Long::sum)));
        sums.values().removeIf(bytes -> bytes == 0);
        List<WalAnswer.Cause> causes = new ArrayList<>();
        sums.forEach((key, bytes) -> causes.add(new WalAnswer.Cause(
                key.work.name().toLowerCase(Locale.ROOT).replace('_', '-'),
                key.database,
                key.table,
                bytes,
                what(key),
                why(key))));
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

    private Key key(WalFile file, WalFile.Cause cause) {
        Work work = cause.work();
        boolean rolledBack = cause.rolledBack();
        if (cause.statement() == Statement.CREATE_DATABASE) {
            return new Key(work, cause.statement(), rolledBack, null, null, "a new database");
        }
        if (file.isSystem && work != Work.NEW_PAGES && work != Work.VACUUM) {
            Work ofSystem = file.holdsLargeObjects ? Work.LARGE_OBJECTS : Work.SCHEMA_CHANGES;
            return new Key(ofSystem, Statement.ANY, rolledBack, null, null, "");
        }
        if (!work.namesTable() || !file.name.contains("/")) {
            return new Key(work, Statement.ANY, rolledBack, null, null, RelationMap.FURTHER);
        }
        if (file.isSystem) {
            return new Key(work, cause.statement(), rolledBack, null, "pg_catalog", "pg_catalog");
        }
        Catalog.Relation table = file.table;
        // An image for hint bits is of the table that was read, and says nothing of the one that was filled.
        boolean fillsUnknown = cause.statement() == Statement.FILL && (table == null || work == Work.HINT_IMAGES);
        Statement statement = fillsUnknown ? Statement.FILL_UNKNOWN : cause.statement();
        if (table == null) {
            return file.isDropped || names.knowsDatabaseOf(file.name)
                    ? new Key(work, statement, rolledBack, null, null, GONE)
                    : new Key(work, statement, rolledBack, null, file.name, "the file " + file.name);
        }
        return new Key(
                file.isToast && OF_TOAST.contains(work) ? Work.LARGE_VALUES : work,
                Objects.equals(table.materialized(), true) ? inAView(statement) : statement,
                rolledBack,
                table.database(),
                table.label(),
                Sql.printable(table.label()
                        + (table.database().equals(names.firstDatabase())
                                ? ""
                                : " in the database " + table.database())));
    }

    /** Nothing else writes the rows of a materialized view. */
    private static Statement inAView(Statement statement) {
        return statement == Statement.FILL
                ? Statement.REFRESH
                : OF_ROWS.contains(statement) ? Statement.REFRESH_CONCURRENTLY : statement;
    }

    private static String what(Key key) {
        // A file without a catalogue is the index itself.
        String words = key.database == null ? key.work.words.replace("the indexes of", "the index in") : key.work.words;
        boolean namesStatement = key.statement != Statement.ANY && key.work != Work.VACUUM;
        return words.replace("%s", key.subject)
                + (namesStatement ? ", from " + key.statement.words : "")
                + (key.rolledBack ? ", all rolled back" : "");
    }

    private static String why(Key key) {
        String file = key.database == null && key.table != null && key.table.contains("/") ? key.table : "";
        return key.work.why
                + (key.statement == Statement.READ ? READERS : "")
                + (key.rolledBack ? ROLLED_BACK : "")
                + (file.isEmpty()
                        ? ""
                        : " --connect names the file, and so does SELECT pg_filenode_relation(%s) in its database."
                                .formatted(file.replaceFirst("/\\d+/", ", ")));
    }
}
