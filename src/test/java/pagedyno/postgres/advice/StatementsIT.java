package pagedyno.postgres.advice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.CharBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import pagedyno.cli.Cli;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.result.Json;
import pagedyno.input.wal.WalFormat;
import pagedyno.postgres.advice.answer.WalAnswer;
import pagedyno.postgres.advice.answer.WalSummary;
import pagedyno.postgres.live.Cluster;
import pagedyno.postgres.live.Server;
import pagedyno.postgres.live.Workspace;
import pagedyno.support.Postgres;

/**
 * Starts from the statements: each command that can write much WAL, on each kind of table, with and without checksums.
 * The first causes must name it and its table. It runs a seeded sample; {@code -Dstatements.cases=9999} runs all.
 */
@Tag("long")
class StatementsIT {
    private static final String ROWS =
            "SELECT g, 0, md5(g::text) || filler(g), point(g % 97, g % 89), ARRAY[g % 50, g] FROM generate_series(%d, %d * size()) g";
    private static final String NEW_ROWS =
            ROWS.replaceFirst("%d", "2 * size() + 1").replaceFirst("%d", "4");
    private static final String COLUMNS = "(id int, n int, body text, at point, tags int[])";
    private static final String PLAIN = "CREATE TABLE t " + COLUMNS + ";";
    private static final String A_KEY = "CREATE UNIQUE INDEX ON t (id, n);";
    private static final String UPDATE = "(?<!FOR |DO )UPDATE";
    private static final Map<Boolean, Server> SERVERS = new HashMap<>();

    private static final List<Workspace> WORKSPACES = new ArrayList<>();

    @TempDir
    Path out;

    enum Kind {
        PLAIN(""),
        TOAST(""),
        TRIGGER("CREATE TRIGGER keep BEFORE INSERT OR UPDATE OR DELETE ON t FOR EACH ROW EXECUTE FUNCTION keep()"),
        PARTITIONED(""),
        BTREE("CREATE INDEX ON t (body)"),
        HASH("CREATE INDEX ON t USING hash (body)"),
        GIN("CREATE INDEX ON t USING gin (tags)"),
        GIST("CREATE INDEX ON t USING gist (at)"),
        SPGIST("CREATE INDEX ON t USING spgist (at)"),
        BRIN("CREATE INDEX ON t USING brin (id)");

        final String addition;

        Kind(String addition) {
            this.addition = addition;
        }

        String index() {
            return addition.startsWith("CREATE INDEX") ? addition : "CREATE INDEX ON t (md5(body))";
        }
    }

    /** {@code words} must be among those of the causes, and {@code table} is the one that it writes. */
    record Command(String words, String table, String before, String sql) {
        boolean canRollBack() {
            return !sql.matches(".*(VACUUM|(?<!VIEW )CONCURRENTLY|DATABASE|^CLUSTER|^REINDEX).*")
                    && !sql.startsWith("SELECT count");
        }
    }

    private static Command on(String words, String before, String sql) {
        return new Command(words, "public.t", before, sql);
    }

    private static List<Command> commands(Kind kind) {
        String view = "CREATE MATERIALIZED VIEW v AS SELECT id, n, body FROM t";
        String merge = "MERGE INTO t USING (%s) s(id, n, body, at, tags) ON t.id = s.id ";
        List<Command> all = new ArrayList<>(List.of(
                on("INSERT", "", "INSERT INTO t " + NEW_ROWS),
                on("ON CONFLICT", A_KEY, "INSERT INTO t " + NEW_ROWS + " ON CONFLICT DO NOTHING"),
                on(
                        "ON CONFLICT",
                        A_KEY,
                        "INSERT INTO t SELECT * FROM t ON CONFLICT (id, n) DO UPDATE SET body = t.body || 'x'"),
                on("COPY", "COPY (" + NEW_ROWS + ") TO 'FILE'", "COPY t FROM 'FILE'"),
                on("COPY", "COPY (SELECT * FROM t) TO 'FILE'", "TRUNCATE t; COPY t FROM 'FILE'"),
                on(UPDATE, "", "UPDATE t SET tags = ARRAY[id, 7]"),
                on(UPDATE, "", "UPDATE t SET body = body || 'x' WHERE id % 7 = 0"),
                on(UPDATE, "", "UPDATE t SET n = 1"),
                on("DELETE", "", "DELETE FROM t WHERE id % 3 > 0"),
                on(
                        "MERGE",
                        "",
                        merge.formatted(NEW_ROWS)
                                + "WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.n, s.body, s.at, s.tags)"),
                on(
                        "MERGE",
                        "",
                        merge.formatted("SELECT * FROM t")
                                + "WHEN MATCHED AND t.id % 2 = 0 THEN DELETE WHEN MATCHED THEN UPDATE SET body = s.body || 'x'"),
                on("FOR UPDATE", "", "SELECT max(id) FROM (SELECT id FROM t FOR UPDATE) locked"),
                on("SELECT", "UPDATE t SET tags = '{}'", "SELECT count(*) FROM t"),
                on("VACUUM", "DELETE FROM t WHERE id % 10 = 0", "VACUUM t"),
                on("VACUUM", "", "VACUUM FREEZE t"),
                on("VACUUM FULL", "", "VACUUM FULL t"),
                on("CLUSTER", "CREATE INDEX by_id ON t (id)", "CLUSTER t USING by_id"),
                on("CREATE INDEX", "", kind.index()),
                on("REINDEX", kind.index(), "REINDEX TABLE t"),
                on("REINDEX", kind.index(), "REINDEX TABLE CONCURRENTLY t"),
                on("ALTER TABLE", "", "ALTER TABLE t ALTER id TYPE bigint"),
                on("ALTER TABLE", "", "ALTER TABLE t ADD luck float DEFAULT random()"),
                on("ALTER TABLE", "", "ALTER TABLE t ADD PRIMARY KEY (id, n)"),
                new Command("CREATE TABLE AS", "public.u", "", "CREATE TABLE u AS SELECT * FROM t"),
                new Command("SELECT INTO", "public.u", "", "SELECT * INTO u FROM t"),
                new Command("CREATE .*MATERIALIZED VIEW", "public.v", "", view),
                new Command(
                        "REFRESH MATERIALIZED VIEW",
                        "public.v",
                        view,
                        "REFRESH MATERIALIZED VIEW v; REFRESH MATERIALIZED VIEW v"),
                new Command(
                        "REFRESH MATERIALIZED VIEW",
                        "public.v",
                        view + "; CREATE UNIQUE INDEX ON v (id); UPDATE t SET body = body || 'x'; VACUUM t",
                        "REFRESH MATERIALIZED VIEW CONCURRENTLY v")));
        if (kind != Kind.PARTITIONED) {
            all.add(on("CREATE INDEX", "", kind.index().replace("INDEX", "INDEX CONCURRENTLY")));
            all.add(on("ALTER TABLE", "ALTER TABLE t SET UNLOGGED", "ALTER TABLE t SET LOGGED"));
            all.add(on("SET TABLESPACE", "", "ALTER TABLE t SET TABLESPACE other"));
        }
        if (kind == Kind.PLAIN) {
            all.add(new Command("CREATE DATABASE", null, "DROP DATABASE IF EXISTS copied", "CREATE DATABASE copied"));
            all.add(new Command("ANALYZE", null, "", "ANALYZE pg_attribute, pg_class, pg_proc, pg_type"));
            all.add(new Command(
                    "GRANT",
                    null,
                    "",
                    "GRANT SELECT ON ALL TABLES IN SCHEMA pg_catalog, information_schema TO pg_monitor"));
            all.add(new Command(
                    "DROP",
                    null,
                    "DO $$ BEGIN FOR i IN 1..60 LOOP EXECUTE format('CREATE TABLE u%s () INHERITS (t)', i); END LOOP; END $$",
                    "DROP TABLE t CASCADE"));
        }
        return all;
    }

    record Load(Command command, Kind kind, boolean checksums, boolean afterCheckpoint, boolean rolledBack) {}

    static Stream<Load> loads() {
        Random random = new Random(Long.getLong("statements.seed", 1));
        List<Load> all = new ArrayList<>();
        for (Kind kind : Kind.values()) {
            for (Command command : commands(kind)) {
                for (boolean checksums : List.of(false, true)) {
                    all.add(new Load(
                            command,
                            kind,
                            checksums,
                            random.nextBoolean(),
                            command.canRollBack() && random.nextInt(3) == 0));
                }
            }
        }
        Collections.shuffle(all, random);
        return all.stream().limit(Integer.getInteger("statements.cases", 60));
    }

    @BeforeAll
    static void start() {
        assumeTrue(Postgres.build().major() >= 15, "needs MERGE");
        for (boolean checksums : List.of(false, true)) {
            Workspace own = new Workspace(Jvms.sharedTemp());
            Cluster cluster = Cluster.create(own, Postgres.build(), "data");
            if (!own.run(
                            Postgres.build().program("pg_controldata"),
                            cluster.folder().toString())
                    .matches("(?s).*checksum version: +" + (checksums ? 1 : 0) + ".*")) {
                own.run(
                        Postgres.build().program("pg_checksums"),
                        checksums ? "--enable" : "--disable",
                        "--no-sync",
                        cluster.folder().toString());
            }
            SERVERS.put(
                    checksums,
                    cluster.start(Map.of(
                            "fsync",
                            "off",
                            "autovacuum",
                            "off",
                            "wal_keep_size",
                            "64MB",
                            "allow_in_place_tablespaces",
                            "on")));
            WORKSPACES.add(own);
            SERVERS.get(checksums).script("""
                    CREATE TABLESPACE other LOCATION '';
                    CREATE FUNCTION keep() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN coalesce(NEW, OLD); END';
                    """);
        }
    }

    @AfterAll
    static void stop() {
        WORKSPACES.forEach(Workspace::close);
    }

    private static String schema(Kind kind) {
        String filler = kind == Kind.TOAST
                ? "SELECT string_agg(md5($1 || ''-'' || k), '''') FROM generate_series(1, 100) k"
                : "SELECT ''''";
        return """
                DROP TABLE IF EXISTS t, u CASCADE;
                CREATE OR REPLACE FUNCTION filler(int) RETURNS text LANGUAGE sql AS '%s';
                CREATE OR REPLACE FUNCTION size() RETURNS int LANGUAGE sql AS 'SELECT %d';
                """.formatted(filler, kind == Kind.TOAST ? 1500 : 4000)
                + (kind != Kind.PARTITIONED ? PLAIN : """
                        CREATE TABLE t %s PARTITION BY LIST (n);
                        CREATE TABLE t0 PARTITION OF t FOR VALUES IN (0);
                        CREATE TABLE t1 PARTITION OF t FOR VALUES IN (1);
                        """.formatted(COLUMNS))
                + "INSERT INTO t " + ROWS.replaceFirst("%d", "1").replaceFirst("%d", "2") + ";" + kind.addition + ";";
    }

    @ParameterizedTest
    @MethodSource("loads")
    void theFirstCausesNameTheStatementAndItsTable(Load load) {
        Server server = SERVERS.get(load.checksums);
        Command command = load.command;
        UnaryOperator<String> placed =
                sql -> sql.replace("FILE", server.cluster().folder() + "/rows");
        server.script(
                schema(load.kind) + placed.apply(command.before) + ";" + (load.afterCheckpoint ? "CHECKPOINT;" : ""));
        long from = server.lsn();
        String sql = placed.apply(command.sql) + ";";
        server.script(
                load.rolledBack
                        ? "BEGIN;" + sql + "ROLLBACK;"
                        : sql.startsWith("TRUNCATE") ? "BEGIN;" + sql + "COMMIT;" : sql);
        long to = server.lsn();
        var _ = server.sql("SELECT pg_switch_wal()");
        assumeTrue(to - from > 100_000, "it writes next to nothing");

        Cli call = Cli.run(
                "wal --sizes-only --impl none --from " + WalFormat.lsn(from) + " --to " + WalFormat.lsn(to),
                "--connect",
                CharBuffer.wrap("postgresql://postgres@/postgres?host="
                        + server.sql("SHOW unix_socket_directories").replace("\"", "")),
                "--out",
                out,
                server.cluster().folder());
        assertThat(call.status()).as(call.err()).isZero();
        Map<String, Object> fields = Json.read(out).details();
        List<WalAnswer.Cause> causes =
                Json.MAPPER.convertValue(fields, WalAnswer.class).causes();
        long bytes = Json.MAPPER.convertValue(fields, WalSummary.class).recordBytes();
        String printed = call.out().replace('\n', ' ');
        assertThat(causes.stream().mapToLong(WalAnswer.Cause::recordBytes).sum())
                .isEqualTo(bytes);

        // What was never committed has no name, and a BRIN index is smaller than its entries in the catalogues.
        boolean isNameless = command.table == null
                || (load.rolledBack && command.before.isEmpty() && command.sql.matches("(CREATE|SELECT \\* INTO).*"))
                || (load.kind == Kind.BRIN && command.words.contains("INDEX"));
        Predicate<WalAnswer.Cause> isTrue = cause -> Pattern.compile(command.words)
                        .matcher(cause.what() + ". " + cause.why())
                        .find()
                && (isNameless
                        || command.table.equals(cause.table())
                        || cause.kind().equals("hint-images"));
        String what = load + ": "
                + printed.replaceFirst("About the causes.*", "").replaceFirst(".*?(?=\\d+% of the rec)", "");
        assertThat(causes.getFirst()).as(what).matches(isTrue);
        assertThat(causes.stream()
                        .filter(cause -> printed.contains(cause.what() + "."))
                        .filter(isTrue)
                        .mapToLong(WalAnswer.Cause::recordBytes)
                        .sum())
                .as(what)
                .isGreaterThan(bytes / 2);
        assertThat(causes.stream().anyMatch(cause -> cause.what().contains("rolled back")))
                .as(what)
                .isEqualTo(load.rolledBack);
    }
}
