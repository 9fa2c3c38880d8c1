package pagedyno.postgres.advice.tally;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import pagedyno.postgres.advice.catalog.Catalog;
import pagedyno.postgres.advice.catalog.Names;

/** A relation's file: what the catalogue and the WAL say that it is, and the bytes that were written for it. */
final class WalFile {
    /** Files with a lower number are made by initdb. */
    private static final long FIRST_USERS_FILE = 16_384;

    /** Some of its bytes. */
    record Cause(Work work, Statement statement, boolean rolledBack) {}

    /** Tablespace, database and number; or words, where it stands for no file or for many. */
    final String name;

    final boolean isSystem;
    final boolean isToast;
    final boolean holdsLargeObjects;
    final Map<Cause, long[]> bytes = new HashMap<>(4);

    /** The table that it belongs to. A file that is gone gets it from the locks of the transaction that made or dropped it. */
    Catalog.@Nullable Relation table;

    boolean isDropped;

    /** It was made before its transaction had a number, so the first that writes it is its maker. */
    boolean awaitsMaker;

    /** Whether a page that was logged whole showed rows; null until one has. */
    @Nullable
    Boolean holdsRows;

    WalFile(String name, Names names) {
        this.name = name;
        Catalog.Relation relation = names.find(name).orElse(null);
        table = relation == null ? null : names.owners(relation).getLast();
        isToast = relation != null && relation.schema().equals("pg_toast");
        isSystem = table != null
                ? table.schema().equals("pg_catalog")
                : name.contains("/") && Long.parseLong(name.substring(name.lastIndexOf('/') + 1)) < FIRST_USERS_FILE;
        holdsLargeObjects =
                table != null ? isSystem && table.name().equals("pg_largeobject") : name.matches(".*/(2613|2683)");
    }

    /** Returns the sum, from which an image may yet move to the change that would have logged it. */
    long[] add(Work work, Statement statement, boolean rolledBack, long count) {
        long[] sum = bytes.computeIfAbsent(new Cause(work, statement, rolledBack), _ -> new long[1]);
        sum[0] += count;
        return sum;
    }
}
