package pagedyno.postgres.advice.catalog;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.host.Exec;
import pagedyno.harness.host.Resources;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Json;
import pagedyno.postgres.ConnectionText;
import pagedyno.postgres.advice.answer.Sql;

/** Reads a {@link Catalog} through psql, so that libpq's own conventions hold: a URI, the {@code PG} variables and {@code .pgpass}. */
public final class CatalogReader {
    private CatalogReader() {}

    /** Reads the database that the text names, and then each other one that lets the user in. */
    public static Catalog read(ConnectionText connection, Consumer<String> notes) {
        Catalog first = query(connection, null);
        Map<String, Catalog.Relation> relations = new LinkedHashMap<>();
        first.relations().forEach(relation -> relations.put(relation.id(), relation));
        for (String database : first.databases().values()) {
            if (!database.equals(first.relations().getFirst().database()) && !database.matches("template[01]")) {
                try {
                    query(connection, database).relations().forEach(relation -> relations.put(relation.id(), relation));
                } catch (Failure e) {
                    notes.accept(
                            "The relations of the database " + database + " keep their numbers: " + e.getMessage());
                }
            }
        }
        return new Catalog(
                Catalog.FORMAT,
                first.systemId(),
                first.settings(),
                first.databases(),
                List.copyOf(relations.values()),
                first.retention());
    }

    private static Catalog query(ConnectionText connection, @Nullable String otherDatabase) {
        String psql = Optional.ofNullable(System.getenv("PAGEDYNO_PG_BIN"))
                .map(bin -> bin + "/psql")
                .orElse("psql");

        Path script = Uncheck.get(() -> Files.write(
                Files.createTempFile("catalog-", ".sql"), Resources.bytes(CatalogReader.class, "catalog.sql")));
        List<String> command =
                new ArrayList<>(List.of(psql, "-XqAtw", "-v", "ON_ERROR_STOP=1", "--dbname=" + connection.text()));
        if (otherDatabase != null) {
            command.addAll(List.of(
                    "-v", "other=" + Sql.connectionTo(otherDatabase), "-c", "\\connect -reuse-previous=on :\"other\""));
        }
        command.addAll(List.of("-f", script.toString()));
        ProcessBuilder builder = new ProcessBuilder(command);
        connection.exportTo(builder.environment());
        builder.environment().put("PGCLIENTENCODING", "UTF8");
        builder.environment().putIfAbsent("PGCONNECT_TIMEOUT", "20");
        Exec answer = Exec.run(builder);
        Uncheck.accept(Files::delete, script);
        if (!answer.succeeded()) {
            String said =
                    answer.output().lines().findFirst().orElse("psql failed").replace(script + ":", "");
            String cause = answer.status() == 127 ? "psql was not found: install postgresql-client" : said;
            throw new Failure(ConnectionText.FLAG + " " + connection + ": " + cause);
        }
        return Json.MAPPER.readValue(answer.lastLine(), Catalog.class);
    }
}
