package pagedyno.postgres.advice;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import pagedyno.cli.Cli;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.result.Json;
import pagedyno.input.wal.WalFormat;
import pagedyno.postgres.advice.answer.Lever;
import pagedyno.postgres.advice.answer.Sql;
import pagedyno.postgres.advice.answer.WalAnswer;
import pagedyno.postgres.live.Cluster;
import pagedyno.postgres.live.Server;
import pagedyno.postgres.live.Workspace;
import pagedyno.support.Postgres;

/**
 * Runs a load on a server, takes the advice, pastes its SQL into a copy of that server as it was, and runs the load again.
 * {@code -Dadvice.timed=true} adds the loads that wait for timed checkpoints. The figures go to {@code target/advice.tsv}.
 */
@Tag("long")
class AdviceIT {
    private static final double POINTS = 5;
    private static final Path FIGURES = Path.of("target/advice.tsv");

    private static final String TABLE = """
            CREATE TABLE t (id int PRIMARY KEY, customer int, state int, note text) WITH (fillfactor = %d);
            INSERT INTO t SELECT n, n %% 977, 0, md5(n::text) || repeat('x', n %% 60) FROM generate_series(1, %d) n;
            """;
    private static final String ROOMY = TABLE.formatted(80, 30_000);
    private static final String PARTITIONS = """
            CREATE TABLE t (id int PRIMARY KEY, customer int, state int, note text) PARTITION BY HASH (id);
            CREATE TABLE t0 PARTITION OF t FOR VALUES WITH (MODULUS 2, REMAINDER 0) WITH (fillfactor = 70);
            CREATE TABLE t1 PARTITION OF t FOR VALUES WITH (MODULUS 2, REMAINDER 1) WITH (fillfactor = 90);
            """;
    private static final String SMALL_WAL =
            "ALTER SYSTEM SET max_wal_size = '6MB'; ALTER SYSTEM SET min_wal_size = '2MB';";
    private static final String TIMED = "ALTER SYSTEM SET checkpoint_timeout = '30s';";
    private static final String INSERT_THEN_UPDATE = loop(
            20,
            "INSERT INTO t SELECT n, n, 0, md5(n::text) FROM generate_series(i * 1000, i * 1000 + 999) n; COMMIT;"
                    + "UPDATE t SET state = 1 WHERE id BETWEEN i * 1000 AND i * 1000 + 999;");

    @TempDir
    Path out;

    /** {@code kinds} are the levers that the catalogue must bring, so that silence cannot pass. */
    record Load(String name, String kinds, String schema, String statements) {
        @Override
        public String toString() {
            return name;
        }
    }

    private static String loop(int times, String body) {
        return "DO $$ DECLARE k int; BEGIN FOR i IN 1..%d LOOP %s COMMIT; END LOOP; END $$;\n".formatted(times, body);
    }

    /** It rests after each hundred, so that the checkpointer can keep up. */
    private static String updates(int times, int rows, double restSeconds) {
        return loop(
                times,
                "k := 1 + random() * %d; UPDATE t SET state = state + 1 WHERE id = k; IF i %% 100 = 0 THEN PERFORM pg_sleep(%s); END IF;"
                        .formatted(rows - 1, restSeconds));
    }

    private static Load vacuum(String method, String column) {
        return new Load(
                "VACUUM of " + method,
                "compression",
                "CREATE TABLE t AS SELECT n id, ARRAY[n % 5000, n % 7] tags, point(n % 300, n / 300) place FROM generate_series(1, 30000) n;"
                        + "CREATE INDEX ON t USING %s (%s);".formatted(method, column),
                IntStream.range(0, 6)
                        .mapToObj(round -> "DELETE FROM t WHERE id % 11 = " + round + "; VACUUM t;")
                        .collect(joining()));
    }

    static Stream<Load> loads() {
        return Stream.of(
                new Load("steady updates", "compression", ROOMY, (updates(1000, 30_000, 0) + "CHECKPOINT;").repeat(3)),
                new Load(
                        "steady updates under max_wal_size",
                        "compression checkpoints",
                        ROOMY + SMALL_WAL,
                        updates(4000, 30_000, 0.06)),
                new Load(
                        "a quiet spell, then a burst",
                        "compression checkpoints",
                        TABLE.formatted(80, 100_000) + SMALL_WAL,
                        updates(200, 100, 0.5) + updates(4000, 100_000, 0.04)),
                new Load(
                        "a table of 20,000 pages",
                        "compression index",
                        "CREATE TABLE t (id int PRIMARY KEY, state int, filler char(400)); INSERT INTO t SELECT n, 0, n FROM generate_series(1, 360000) n; CREATE INDEX ON t (state); ALTER SYSTEM SET wal_compression = 'pglz';",
                        updates(60_000, 360_000, 0)),
                new Load(
                        "a column in one index",
                        "compression index",
                        ROOMY
                                + "CREATE INDEX ON t (customer); CREATE INDEX \"by\nDROP TABLE t; --\"\"\\\" ON t (state);",
                        (updates(3000, 30_000, 0) + "CHECKPOINT;").repeat(2)),
                new Load(
                        "a column in two indexes",
                        "compression index",
                        ROOMY + "CREATE INDEX ON t (state); CREATE INDEX ON t (customer, state);",
                        updates(10_000, 30_000, 0)),
                new Load(
                        "an index, under max_wal_size",
                        "compression checkpoints index",
                        ROOMY + SMALL_WAL + "CREATE INDEX ON t (state, note);",
                        updates(3000, 30_000, 0.08)),
                new Load("new full pages at fillfactor 100", "fillfactor", TABLE.formatted(100, 0), INSERT_THEN_UPDATE),
                new Load("new full pages at fillfactor 60", "fillfactor", TABLE.formatted(60, 0), INSERT_THEN_UPDATE),
                new Load("old full pages", "compression", TABLE.formatted(100, 30_000), "UPDATE t SET state = 1;"),
                new Load("partitions with full pages", "fillfactor", PARTITIONS, INSERT_THEN_UPDATE),
                new Load(
                        "partitions with an index",
                        "compression index",
                        PARTITIONS
                                + "INSERT INTO t SELECT n, n, 0, md5(n::text) FROM generate_series(1, 30000) n; CREATE INDEX ON t (state);",
                        updates(8000, 30_000, 0)),
                vacuum("gin", "tags"),
                vacuum("hash", "id"),
                vacuum("gist", "place"),
                new Load(
                        "REINDEX",
                        "compression",
                        ROOMY + "CREATE INDEX i ON t (state, note);",
                        "REINDEX INDEX i;" + updates(1, 100, 0)),
                new Load(
                        "a bulk load",
                        "",
                        TABLE.formatted(100, 0),
                        "INSERT INTO t SELECT n, n, 0, md5(n::text) FROM generate_series(1, 100000) n;"),
                new Load(
                        "TRUNCATE in a loop",
                        "compression",
                        TABLE.formatted(100, 0),
                        loop(300, "INSERT INTO t VALUES (1, 1, 1, 'one'); COMMIT; TRUNCATE t;")),
                new Load(
                        "an idle server under archive_timeout",
                        "archive_timeout",
                        TABLE.formatted(100, 0)
                                + "ALTER SYSTEM SET archive_mode = on; ALTER SYSTEM SET archive_command = 'true'; ALTER SYSTEM SET archive_timeout = 1;",
                        loop(25, "INSERT INTO t VALUES (i, i, i, 'one'); COMMIT; PERFORM pg_sleep(0.5);")),
                new Load(
                        "the best settings already",
                        "",
                        ROOMY
                                + "ALTER SYSTEM SET wal_compression = 'zstd'; ALTER SYSTEM SET checkpoint_timeout = '1h';",
                        updates(3000, 30_000, 0)));
    }

    static Stream<Load> timedLoads() {
        return Stream.of(
                new Load(
                        "steady updates under checkpoint_timeout",
                        "compression checkpoints",
                        ROOMY + TIMED,
                        updates(4400, 30_000, 2)),
                new Load(
                        "a long quiet spell, then a burst",
                        "compression checkpoints",
                        TABLE.formatted(80, 100_000) + TIMED
                                + "ALTER SYSTEM SET max_wal_size = '12MB'; ALTER SYSTEM SET min_wal_size = '2MB';",
                        loop(
                                        130,
                                        "k := 1 + random() * 9999; UPDATE t SET state = state + 1 WHERE id = k; COMMIT; PERFORM pg_sleep(0.5);")
                                + updates(8000, 100_000, 0.05)));
    }

    @ParameterizedTest
    @MethodSource("timedLoads")
    @EnabledIfSystemProperty(
            named = "advice.timed",
            matches = "true",
            disabledReason = "waits for minutes: add -Dadvice.timed=true")
    void holdsUnderTimedCheckpoints(Load load) throws IOException {
        theServerBearsOutEveryPromise(load);
    }

    @ParameterizedTest
    @MethodSource("loads")
    void theServerBearsOutEveryPromise(Load load) throws IOException {
        assumeTrue(Postgres.build().major() >= 15, "needs lz4 and zstd");
        try (Workspace workspace = new Workspace(Jvms.sharedTemp())) {
            Cluster prepared = prepare(workspace, load);
            List<Advised> advice = new ArrayList<>();
            long before = walOf(prepared, load, "", (server, window) -> {
                advice.add(advise(server, window, "--connect", uri(server)));
                advice.add(advise(server, window));
            });
            assertThat(advice.getFirst().answer.levers().stream()
                            .map(Lever::kind)
                            .sorted()
                            .collect(joining(" ")))
                    .as(advice.getFirst().printed)
                    .isEqualTo(Arrays.stream(load.kinds.split(" ")).sorted().collect(joining(" ")));
            assertThat(advice.getLast().answer.levers())
                    .allMatch(lever -> lever.kind().equals("compression"));
            Map<String, Lever> promises = new LinkedHashMap<>();
            advice.forEach(one -> one.addPromisesTo(promises));
            Map<String, Long> after = promises.keySet().stream()
                    .gather(Gatherers.mapConcurrent(4, sql -> Map.entry(sql, walOf(prepared, load, sql, (_, _) -> {}))))
                    .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
            for (Advised one : advice) {
                for (Map.Entry<String, Lever> promise :
                        one.addPromisesTo(new LinkedHashMap<>()).entrySet()) {
                    check(load, promise.getValue(), 100 * (1 - (double) after.get(promise.getKey()) / (double) before));
                }
            }
        }
    }

    private static void check(Load load, Lever lever, double real) throws IOException {
        String line = String.format(
                Locale.ROOT,
                "%s\t%s\t%s\t%.1f\t%.1f%n",
                load,
                lever.kind(),
                lever.atLeast() ? "at least" : "about",
                lever.savingPercent(),
                real);
        Files.writeString(FIGURES, line, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        assertThat(real)
                .as(line)
                .isPositive()
                .isBetween(lever.savingPercent() - POINTS, lever.atLeast() ? 100 : lever.savingPercent() + POINTS);
    }

    private record Advised(WalAnswer answer, String printed) {
        /** By their SQL: that of each lever, and the block as it was printed. */
        Map<String, Lever> addPromisesTo(Map<String, Lever> promises) {
            answer.levers()
                    .forEach(lever -> promises.put(
                            lever.statements().stream().map(Sql::text).collect(joining("\n")), lever));
            String block = printed.lines()
                    .takeWhile(line -> !line.startsWith("Under each"))
                    .filter(line -> line.startsWith("    "))
                    .map(line -> line.substring(4))
                    .collect(joining("\n"));
            assertThat(block.isEmpty()).isEqualTo(answer.levers().isEmpty());
            if (!block.isEmpty()) {
                Lever whole =
                        requireNonNullElse(answer.combined(), answer.levers().getFirst());
                assertThat(printed.replace('\n', ' ')).contains(whole.promise());
                promises.put(block, whole);
            }
            return promises;
        }
    }

    /** The mail format is the one that wraps most. */
    private Advised advise(Server server, String window, String... more) {
        Cli call = Cli.run(Stream.concat(
                        Stream.of(
                                "wal --sizes-only --impl pglz,lz4,zstd --format mail",
                                window,
                                "--out",
                                out,
                                server.cluster().folder()),
                        Arrays.stream(more).map(StringBuilder::new))
                .toArray());
        assertThat(call.status()).as(call.err()).isZero();
        return new Advised(Json.read(out).details(WalAnswer.class), call.out());
    }

    private static String uri(Server server) {
        return "postgresql://postgres@/postgres?host="
                + server.sql("SHOW unix_socket_directories").replace("\"", "");
    }

    private static Server start(Cluster cluster) {
        return cluster.start(
                Map.of("fsync", "off", "autovacuum", "off", "wal_keep_size", "2GB", "enable_seqscan", "off"));
    }

    private static Cluster prepare(Workspace workspace, Load load) {
        Cluster cluster = Cluster.create(workspace, Postgres.build(), "data");
        workspace.run(
                cluster.build().program("pg_resetwal"),
                "--wal-segsize=1",
                cluster.folder().toString());
        Server server = cluster.start(Map.of("fsync", "off"));
        server.script(load.schema + "VACUUM FREEZE ANALYZE;");
        server.stop();
        workspace.run(cluster.build().program("pg_resetwal"), cluster.folder().toString());
        return cluster;
    }

    /** Runs the SQL and then the load on a copy, and returns by how much the server's WAL grew under the load. */
    private static long walOf(Cluster prepared, Load load, String sql, BiConsumer<Server, String> reader) {
        try (Workspace workspace = new Workspace(Jvms.sharedTemp())) {
            Path copy = workspace.data().resolve("data");
            workspace.run("cp", "-a", prepared.folder().toString(), copy.toString());
            try (Server server = start(new Cluster(workspace, prepared.build(), prepared.driver(), copy))) {
                server.script(sql.replaceAll("(?m)^-- (DROP INDEX )", "$1"));
                var _ = server.sql("SELECT pg_sleep(0.1)", "SELECT pg_switch_wal()");
                long from = server.lsn();
                server.script("CHECKPOINT; SELECT setseed(0.5);\n" + load.statements);
                long to = server.lsn();
                var _ = server.sql("SELECT pg_switch_wal()");
                reader.accept(server, "--from " + WalFormat.lsn(from) + " --to " + WalFormat.lsn(to));
                return to - from;
            }
        }
    }
}
