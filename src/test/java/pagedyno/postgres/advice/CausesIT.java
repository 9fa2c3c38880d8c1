package pagedyno.postgres.advice;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.CharBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import pagedyno.cli.Cli;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.result.Json;
import pagedyno.input.wal.WalFormat;
import pagedyno.postgres.advice.answer.Sql;
import pagedyno.postgres.advice.answer.WalAnswer;
import pagedyno.postgres.advice.answer.WalSummary;
import pagedyno.postgres.live.Cluster;
import pagedyno.postgres.live.Server;
import pagedyno.postgres.live.Workspace;
import pagedyno.support.Postgres;

/** What {@code wal --connect} says of small loads on a real server. The first lines go to {@code target/causes.txt}. */
@Tag("long")
class CausesIT {
    private static final String TABLE = """
            CREATE TABLE t (id int PRIMARY KEY, n int, body text) WITH (fillfactor = 50);
            INSERT INTO t SELECT g, 0, md5(g::text) FROM generate_series(1, 2000) g;
            """;

    private static Workspace workspace;
    private static Server server;

    @TempDir
    Path out;

    private record Answer(WalAnswer fields, WalSummary summary, String printed) {
        String sql() {
            return fields.sql().stream().map(Sql::text).collect(joining("\n"));
        }
    }

    @BeforeAll
    static void start() {
        assumeTrue(Postgres.build().major() >= 15, "needs lz4");
        workspace = new Workspace(Jvms.sharedTemp());
        server = Cluster.create(workspace, Postgres.build(), "data")
                .start(Map.of(
                        "fsync",
                        "off",
                        "autovacuum",
                        "off",
                        "wal_keep_size",
                        "1GB",
                        "wal_level",
                        "logical",
                        "wal_log_hints",
                        "on",
                        "max_prepared_transactions",
                        "150"));
        server.script("""
                CREATE ROLE reader LOGIN;
                CREATE FUNCTION long_text(n int) RETURNS text LANGUAGE sql AS $$ SELECT string_agg(md5(n || '-' || k), '') FROM generate_series(1, 200) k $$;
                CREATE PROCEDURE again(times int, statement text) LANGUAGE plpgsql AS $$ BEGIN FOR i IN 1..times LOOP EXECUTE statement; COMMIT; END LOOP; END $$;
                """);
    }

    @AfterAll
    static void stop() {
        if (workspace != null) {
            workspace.close();
        }
    }

    private static String window(String schema, String load) {
        server.script("DROP TABLE IF EXISTS t CASCADE;" + TABLE + schema + ";");
        long from = server.lsn();
        server.script(load + ";");
        long to = server.lsn();
        var _ = server.sql("SELECT pg_switch_wal()");
        return "--from " + WalFormat.lsn(from) + " --to " + WalFormat.lsn(to);
    }

    private static String uri(Server to, String user) {
        return "postgresql://" + user + "@/postgres?host="
                + to.sql("SHOW unix_socket_directories").replace("\"", "");
    }

    private Answer read(String window, String uri) {
        Cli call = Cli.run(
                "wal --sizes-only --impl pglz,lz4",
                window,
                "--connect",
                CharBuffer.wrap(uri),
                "--out",
                out,
                server.cluster().folder());
        assertThat(call.status()).as(call.err()).isZero();
        Map<String, Object> fields = Json.read(out).details();
        return new Answer(
                Json.MAPPER.convertValue(fields, WalAnswer.class),
                Json.MAPPER.convertValue(fields, WalSummary.class),
                call.out().replace('\n', ' '));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            old-rows        | public.t | UPDATE t SET body = long_text(id) WHERE id < 99; ALTER TABLE t REPLICA IDENTITY FULL | UPDATE t SET n = 1 WHERE id < 99
            images          | public.t | VACUUM FREEZE t; CHECKPOINT | UPDATE t SET n = 1 WHERE id % 50 = 0
            index-images    | public.t | CREATE INDEX ON t (body); VACUUM FREEZE t; CHECKPOINT | INSERT INTO t SELECT g, 0, md5(g::text) FROM generate_series(3000, 3030) g
            hint-images     | public.t | INSERT INTO t SELECT g, 0, md5(g::text) FROM generate_series(3000, 9000) g; CHECKPOINT | SELECT count(*) FROM t
            large-values    | public.t | | UPDATE t SET body = long_text(id) WHERE id < 99
            new-pages       | public.t | | CREATE INDEX ON t (body)
            inserts         | public.t | | INSERT INTO t SELECT g, 0, repeat('x', 200) FROM generate_series(3000, 9000) g
            updates         | public.t | | UPDATE t SET n = 1
            deletes         | public.t | | DELETE FROM t
            row-locks       | public.t | | CALL again(9, 'INSERT INTO t SELECT * FROM t ON CONFLICT (id) DO UPDATE SET n = 1 WHERE false')
            pruning         | public.t | UPDATE t SET n = 1 | SELECT count(*) FROM t
            vacuum          | public.t | SELECT count(*) FROM t; CHECKPOINT | VACUUM FREEZE t
            index-entries   | public.t | CREATE INDEX ON t (n); CREATE INDEX ON t (body) | UPDATE t SET n = id
            extension-pages | public.t | CREATE EXTENSION bloom; ALTER TABLE t DROP CONSTRAINT t_pkey; CREATE INDEX ON t USING bloom (id, n) WITH (length = 2048, col1 = 99) | UPDATE t SET n = id
            sequences       | public.s | CREATE SEQUENCE s | SELECT max(setval('s', g)) FROM generate_series(1, 2000) g
            schema-changes  |          | | CALL again(50, 'CREATE TEMPORARY TABLE x (a int) ON COMMIT DROP')
            large-objects   |          | | SELECT max(lo_from_bytea(0, long_text(g)::bytea)) FROM generate_series(1, 99) g
            commits         |          | | CALL again(2000, 'SELECT txid_current()')
            messages        |          | | SELECT max(pg_logical_emit_message(true, 'p', body)) FROM t
            origins         |          | SELECT pg_replication_origin_create('o') | SELECT count(pg_replication_origin_advance('o', '0/1')) FROM t
            housekeeping    |          | | CHECKPOINT; CHECKPOINT
            """)
    void eachCauseComesFirstInItsLoad(String kind, String table, String schema, String load) throws IOException {
        Answer answer = read(window(schema == null ? "" : schema, load), uri(server, "postgres"));
        WalAnswer.Cause first = answer.fields.causes().getFirst();
        assertThat(first.kind()).as(answer.printed).isEqualTo(kind);
        assertThat(first.table()).isEqualTo(table);
        assertThat(answer.printed).contains(first.what() + ".", first.why().replaceFirst("\\. .*", ""));
        assertThat(answer.fields.causes().stream()
                        .mapToLong(WalAnswer.Cause::recordBytes)
                        .sum())
                .isEqualTo(answer.summary.recordBytes());
        Files.writeString(
                Path.of("target/causes.txt"),
                answer.printed.replaceFirst("Under each.*", "\n"),
                StandardOpenOption.CREATE,
                StandardOpenOption.APPEND);
    }

    /** Prepared transactions stand in for many sessions that hold their locks. */
    @Test
    void manyHoldersOfOneLockComeFirstAsLists() {
        String window = window(
                "",
                IntStream.range(0, 150)
                        .mapToObj(n ->
                                "BEGIN; SELECT FROM t WHERE id = 1 FOR KEY SHARE; PREPARE TRANSACTION '" + n + "';")
                        .collect(joining()));
        IntStream.range(0, 150).forEach(n -> server.script("ROLLBACK PREPARED '" + n + "';"));
        assertThat(read(window, uri(server, "postgres"))
                        .fields
                        .causes()
                        .getFirst()
                        .kind())
                .isEqualTo("shared-locks");
    }

    private static String images() {
        return window("VACUUM FREEZE t; CHECKPOINT", "UPDATE t SET n = 1 WHERE id % 20 = 0");
    }

    @Test
    void aSettingThatWouldBeRefusedOrOverriddenIsAComment() {
        String window = images();
        assertThat(read(window, uri(server, "postgres")).sql()).startsWith("ALTER SYSTEM SET wal_compression");
        assertThat(read(window, uri(server, "reader")).sql())
                .startsWith("-- This role may not")
                .doesNotContain("pg_reload_conf");
        server.script("ALTER DATABASE postgres SET wal_compression = off;");
        assertThat(read(window, uri(server, "postgres")).sql())
                .startsWith("-- wal_compression has a value of its own for the database postgres");
        server.script("ALTER DATABASE postgres RESET wal_compression;");
    }

    @Test
    void anIndexOnTheWholeRowBarsEveryUpdate() {
        String window = window("""
                CREATE FUNCTION key_of(t) RETURNS int IMMUTABLE LANGUAGE plpgsql AS 'BEGIN RETURN $1.id; END';
                CREATE INDEX whole ON t (key_of(t.*)); CREATE INDEX by_n ON t (n); CHECKPOINT""", "UPDATE t SET n = 1 WHERE id % 2 = 0");
        assertThat(read(window, uri(server, "postgres"))
                        .fields
                        .tables()
                        .getFirst()
                        .hotBlockers())
                .isNotEmpty()
                .allMatch(blocker -> blocker.index().contains("whole"));
    }

    @Test
    @Timeout(120)
    void anExclusiveLockCostsOnlyThatTablesDefinitions() {
        String window = images();
        CompletableFuture<?> holder =
                CompletableFuture.runAsync(() -> server.script("BEGIN; LOCK t; SELECT pg_sleep(300);"));
        String locks = " FROM pg_locks WHERE relation = 't'::regclass AND mode = 'AccessExclusiveLock'";
        server.awaitTrue("SELECT count(*) > 0" + locks);
        assertThat(read(window, uri(server, "postgres"))
                        .fields
                        .causes()
                        .getFirst()
                        .table())
                .isEqualTo("public.t");
        var _ = server.sql("SELECT pg_terminate_backend(pid)" + locks);
        assertThat(holder).failsWithin(Duration.ofMinutes(1));
    }

    @Test
    void aStandbyIsNamedAndGetsNoStatement() {
        String window = images();
        Path copy = workspace.data().resolve("standby");
        workspace.run(
                Postgres.build().program("pg_basebackup"),
                "-R",
                "--checkpoint=fast",
                "--no-sync",
                "-D",
                copy.toString(),
                "-d",
                uri(server, "postgres"));
        try (Workspace own = new Workspace(Jvms.sharedTemp());
                Server standby = new Cluster(
                                own, Postgres.build(), server.cluster().driver(), copy)
                        .start(Map.of("max_prepared_transactions", "150"))) {
            Answer answer = read(window, uri(standby, "postgres"));
            assertThat(answer.printed).contains("that of a standby");
            assertThat(answer.sql().lines()).isNotEmpty().allMatch(line -> line.startsWith("-- "));
        }
    }
}
