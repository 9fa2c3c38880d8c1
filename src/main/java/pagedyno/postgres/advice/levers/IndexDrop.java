package pagedyno.postgres.advice.levers;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import pagedyno.postgres.advice.answer.Sql;
import pagedyno.postgres.advice.catalog.Catalog;
import pagedyno.postgres.advice.catalog.Names;

/** What dropping one index would cost, and the SQL for it. The WAL shows no reads, so all of that SQL is comments. */
record IndexDrop(Names names, Catalog.Relation index) {
    private static final Pattern CREATE = Pattern.compile("^CREATE INDEX ");

    private List<Catalog.Relation> parts() {
        return names.withParts(index);
    }

    private Stream<Catalog.Index> details() {
        return parts().stream().flatMap(part -> Stream.ofNullable(part.index()));
    }

    /** Over all of its partitions. */
    Stream<Long> scans() {
        return parts().stream().flatMap(part -> Stream.ofNullable(part.scans()));
    }

    /** A sentence for each use besides queries. */
    Stream<String> uses() {
        String name = Sql.printable(index.label());
        if (index.index() == null) {
            return Stream.of("This catalogue is too old to say whether " + name + " serves a foreign key or CLUSTER.");
        }
        return Stream.concat(
                details()
                        .flatMap(part -> part.foreignKeys().stream())
                        .distinct()
                        .map(key -> "The foreign key " + Sql.printable(key) + " can use " + name
                                + "; without an index, each delete of a referenced row scans the table."),
                details()
                        .filter(Catalog.Index::clustered)
                        .limit(1)
                        .map(_ -> "CLUSTER orders the table by " + name + "."));
    }

    /** A partitioned index has no file. It can be dropped only whole, and only with a lock on its table. */
    Stream<Sql> statements() {
        Stream<Sql> undo = parts().stream().anyMatch(part -> part.definition() == null)
                ? Stream.of(new Sql("SELECT pg_get_indexdef(" + index.oid() + ") AS to_undo;"))
                : Stream.concat(
                                parts().stream().flatMap(IndexDrop::create),
                                parts().stream().flatMap(this::restore))
                        .map(statement -> Sql.comment("To undo: " + statement + ";"));
        return Stream.concat(
                undo,
                Stream.of(
                        Sql.comment("Once you are sure that nothing needs it, run the next line without its dashes:"),
                        Sql.comment(
                                "DROP INDEX " + (index.file() == null ? "" : "CONCURRENTLY ") + index.quoted() + ";")));
    }

    /** The definition of a partitioned index says ON ONLY, so it builds nothing, and no statement blocks writes for long. */
    private static Stream<String> create(Catalog.Relation part) {
        String definition = requireNonNull(part.definition());
        String create =
                part.file() == null ? definition : CREATE.matcher(definition).replaceFirst("$0CONCURRENTLY ");
        String tablespace = part.index() == null ? null : part.index().tablespace();
        return tablespace == null
                ? Stream.of(create)
                : Stream.of("SET default_tablespace = " + Sql.name(tablespace), create, "RESET default_tablespace");
    }

    private Stream<String> restore(Catalog.Relation part) {
        Catalog.Index was = part.index();
        if (was == null) {
            return names.withId(part.root()).filter(root -> !root.equals(part)).stream()
                    .map(root -> attach(root, part));
        }
        List<String> statements = new ArrayList<>();
        names.withId(was.attachedTo()).ifPresent(above -> statements.add(attach(above, part)));
        if (was.clustered()) {
            names.withId(part.parent())
                    .ifPresent(table ->
                            statements.add("ALTER TABLE " + table.quoted() + " CLUSTER ON " + Sql.name(part.name())));
        }
        was.statistics()
                .forEach((column, target) -> statements.add(
                        "ALTER INDEX " + part.quoted() + " ALTER COLUMN " + column + " SET STATISTICS " + target));
        if (was.comment() != null) {
            statements.add("COMMENT ON INDEX " + part.quoted() + " IS " + Sql.literal(was.comment()));
        }
        return statements.stream();
    }

    private static String attach(Catalog.Relation above, Catalog.Relation part) {
        return "ALTER INDEX " + above.quoted() + " ATTACH PARTITION " + part.quoted();
    }
}
