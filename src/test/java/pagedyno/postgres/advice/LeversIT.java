package pagedyno.postgres.advice;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import pagedyno.cli.Cli;
import pagedyno.harness.host.Exec;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.result.Json;
import pagedyno.harness.result.Readers;
import pagedyno.harness.result.Run;
import pagedyno.postgres.advice.answer.Lever;
import pagedyno.postgres.advice.answer.Sql;
import pagedyno.postgres.advice.answer.WalAnswer;
import pagedyno.postgres.advice.answer.WalSummary;
import pagedyno.postgres.live.Cluster;
import pagedyno.postgres.live.Server;
import pagedyno.postgres.live.Workspace;
import pagedyno.support.Postgres;
import pagedyno.support.Programs;

/** Each lever's prediction, against a server that ran the same statements with the lever pulled. */
@Tag("long")
class LeversIT {
    private static final int STEPS = 12;
    private static final List<String> PACKERS = List.of("lz4", "zstd", "gzip");
    private static final String UNHINTED = """
    CREATE TABLE "Or<d>ers" (id int PRIMARY KEY, customer int, state int, note text) WITH (fillfactor = 70);
    CREATE INDEX by_customer ON "Or<d>ers" (customer);
    INSERT INTO "Or<d>ers" SELECT n, n % 977, 0, md5(n::text) || repeat('x', n % 60) FROM generate_series(1, 30000) n;
    """;
    private static final String TABLE = UNHINTED + "VACUUM FREEZE;";
    private static final String BLOCKER = "CREATE INDEX \"by state\" ON \"Or<d>ers\" (state);";

    @TempDir
    static Path out;

    private record Wal(Run run, WalSummary summary, WalAnswer answer) {}

    private record Stretch(Server server, String from, String to) {
        Path segments() {
            return Path.of(server.sql("SHOW data_directory"), "pg_wal");
        }

        Wal read(Object... more) {
            Run run = Cli.result(
                    out.resolve("run"),
                    Stream.concat(
                                    Stream.of(
                                            "wal --sizes-only --impl pglz,lz4,zstd --from",
                                            from,
                                            "--to",
                                            to,
                                            segments()),
                                    Arrays.stream(more))
                            .toArray());
            return new Wal(run, run.details(WalSummary.class), run.details(WalAnswer.class));
        }

        String uri() {
            return "postgresql://%s:hunter2@/postgres?host=%s"
                    .formatted(
                            server.sql("SELECT user"),
                            server.sql("SHOW unix_socket_directories").replace("\"", ""));
        }
    }

    /** Runs the workload, with a checkpoint before every so many steps. */
    private static <T> T onServer(
            String schema, int stepsPerCycle, String compression, boolean hints, Function<Stretch, T> reader) {
        try (Workspace workspace = new Workspace(Jvms.sharedTemp())) {
            Cluster cluster = Cluster.create(workspace, Postgres.build(), "data");

            try (Server server = cluster.start(Map.of(
                    "fsync",
                    "off",
                    "autovacuum",
                    "off",
                    "wal_keep_size",
                    "1GB",
                    "wal_compression",
                    compression,
                    "wal_log_hints",
                    String.valueOf(hints)))) {
                server.script(schema);
                String from = server.sql("SELECT pg_current_wal_insert_lsn()");
                StringBuilder script = new StringBuilder("SET enable_seqscan = off; SET enable_bitmapscan = off;\n");
                Random random = new Random(1);
                for (int step = 0; step < STEPS; step++) {
                    script.append(step % stepsPerCycle == 0 ? "CHECKPOINT;\n" : "");
                    for (int i = 0; i < 250; i++) {
                        script.append(
                                "UPDATE \"Or<d>ers\" SET state = state + 1 WHERE id = %d; SELECT state FROM \"Or<d>ers\" WHERE id = %d;\n"
                                        .formatted(1 + random.nextInt(30000), 1 + random.nextInt(30000)));
                    }
                }
                server.script(script.toString());
                String to = server.sql("SELECT pg_current_wal_insert_lsn()");
                var _ = server.sql("SELECT pg_switch_wal()");
                return reader.apply(new Stretch(server, from, to));
            }
        }
    }

    private static void assertPredicts(String lever, long predicted, long real, double percent) {
        System.out.printf(
                "%s: predicted %d, real %d, error %.2f%%%n",
                lever, predicted, real, 100.0 * (predicted - real) / (double) real);
        assertThat(predicted).as(lever).isCloseTo(real, withinPercentage(percent));
    }

    @Test
    void checkpointsFartherApartUnderEachCodec() {
        WalAnswer.WhatIf predicted =
                onServer(TABLE, 1, "off", false, Stretch::read).answer().checkpoints().whatIf().stream()
                        .filter(whatIf -> whatIf.factor() == 3)
                        .findFirst()
                        .orElseThrow();
        for (String codec : List.of("off", "pglz", "lz4", "zstd")) {
            WalSummary real = onServer(TABLE, 3, codec, false, Stretch::read).summary();
            assertPredicts("checkpoints, " + codec, predicted.recordBytes().get(codec), real.recordBytes(), 0.5);
        }
    }

    @Test
    void withoutHintImages() {
        Wal hinted = onServer(UNHINTED, 1, "off", true, Stretch::read);
        WalSummary real = onServer(UNHINTED, 1, "off", false, Stretch::read).summary();
        assertThat(hinted.summary().recordBytes()).isGreaterThan(real.recordBytes() * 105 / 100);
        assertPredicts(
                "hint images", hinted.answer().withoutHintImages().recordBytes().get("off"), real.recordBytes(), 1.5);
    }

    @Test
    void namesTheIndexInHotsWayAndKeepsThePasswordOut() throws IOException {
        Wal blocked = onServer(TABLE + BLOCKER, 4, "off", false, stretch -> stretch.read("--connect", stretch.uri()));
        try (Stream<Path> files = Files.list(out.resolve("run"))) {
            assertThat(files.filter(Files::isRegularFile))
                    .hasSizeGreaterThan(2)
                    .allSatisfy(file -> assertThat(file).content().doesNotContain("hunter2"))
                    .filteredOn(file -> !file.endsWith(".pagedyno.lock"))
                    .allMatch(file -> Readers.like(List.of(file)) == Readers.OWNER_ALONE);
        }
        assertThat(out.resolve("run/report.html"))
                .content()
                .contains("Or&lt;d&gt;ers")
                .doesNotContain("Or<d>ers");
        Path catalog = Files.copy(out.resolve("run/catalog.json"), out.resolve("catalog.json"));
        Lever drop = blocked.answer().levers().stream()
                .filter(lever -> lever.kind().equals("index"))
                .findFirst()
                .orElseThrow();
        assertThat(drop.statements())
                .anyMatch(sql -> sql.text().equals("-- DROP INDEX CONCURRENTLY \"public\".\"by state\";"))
                .anyMatch(
                        sql -> sql.text().startsWith("-- To undo: CREATE INDEX CONCURRENTLY \"by state\" ON public."));
        WalSummary real = onServer(TABLE, 4, "off", false, stretch -> {
                    Cli.run("wal --sizes-only --catalog", catalog, stretch.segments(), "--out", out.resolve("other"))
                            .failedWith(1, "cluster");
                    return stretch.read();
                })
                .summary();
        assertPredicts("index", drop.savingBytes(), blocked.summary().recordBytes() - real.recordBytes(), 1);
    }

    @Test
    void sqlForAnotherDatabaseConnectsToItAndALatin1NameSpoilsNoOther() {
        String schema = TABLE + """
                CREATE DATABASE "it's ""old\"\"\" ENCODING SQL_ASCII TEMPLATE template0;
                \\connect "it's ""old\"\"\"
                SELECT format('CREATE TABLE %I ()', E'b\\344r') \\gexec
                """ + TABLE + BLOCKER;
        var _ = onServer(schema, 12, "off", false, stretch -> {
            stretch.server()
                    .script(
                            "\\connect \"it's \"\"old\"\"\"\nUPDATE \"Or<d>ers\" SET state = 1 WHERE id % 4 = 0; SELECT pg_switch_wal();");
            Wal wal = new Stretch(stretch.server(), stretch.to(), "FFFFFFFF/FFFFFFFF").read("--connect", stretch.uri());
            assertThat(wal.answer().tables().getFirst().database()).isEqualTo("it's \"old\"");
            stretch.server()
                    .script(wal.answer().sql().stream()
                                    .map(Sql::text)
                                    .collect(joining("\n"))
                                    .replace("-- DROP", "DROP") + "\n" + BLOCKER);
            assertThat(wal.answer().sql()).anyMatch(sql -> sql.text().startsWith("-- DROP INDEX"));
            return wal;
        });
    }

    @Test
    void countsEachTypeOfRecordAsPgWaldumpDoes() {
        var _ = onServer(TABLE + BLOCKER, 4, "lz4", true, stretch -> {
            String stats = Exec.run(new ProcessBuilder(
                            Postgres.build().program("pg_waldump"),
                            "--stats=record",
                            "-p",
                            stretch.segments().toString(),
                            "-s",
                            stretch.from(),
                            "-e",
                            stretch.to()))
                    .output();
            List<String> theirs = stats.lines()
                    .filter(line -> line.matches("\\w+/\\S+ +\\d+ \\(.*"))
                    .map(line -> line.replaceAll("\\(.*?\\)", "").split(" +"))
                    .map(cells -> cells[0] + " " + cells[1] + " " + cells[4])
                    .toList();
            Wal wal = stretch.read();
            assertThat(wal.answer().recordTypes().stream()
                            .map(type -> type.name() + " " + type.records() + " " + type.recordBytes()))
                    .hasSizeGreaterThan(5)
                    .containsExactlyInAnyOrderElementsOf(theirs);
            return wal;
        });
    }

    @Test
    void oneRelationAndAWindowInTimeCountAPartOfTheWhole() {
        var _ = onServer(TABLE + BLOCKER, 4, "off", false, stretch -> {
            Wal whole = stretch.read("--connect", stretch.uri());
            Wal table = stretch.read("--connect", stretch.uri(), "--relation", "public.Or<d>ers");
            assertThat(table.summary().recordBytes())
                    .isEqualTo(whole.answer().tables().getFirst().recordBytes())
                    .isLessThan(whole.summary().recordBytes());
            assertThat(table.summary().updates()).isEqualTo(STEPS * 250);
            List<WalAnswer.Step> steps = whole.answer().overTime();
            String middle = steps.get(steps.size() / 2).start();
            Run late = Cli.result(
                    out.resolve("run"), "wal --sizes-only --impl none --from", Path.of(middle), stretch.segments());
            assertThat(Json.MAPPER
                            .convertValue(late.details(), WalSummary.class)
                            .updates())
                    .isStrictlyBetween(1L, STEPS * 250L);
            return whole;
        });
    }

    @Test
    void whatRemainsInAnArchive() {
        PACKERS.forEach(Programs::assume);
        Map<String, Map<String, Long>> predicted =
                onServer(TABLE, 2, "off", false, Stretch::read).answer().archive();
        for (String codec : List.of("off", "pglz", "lz4", "zstd")) {
            onServer(
                            TABLE,
                            2,
                            codec,
                            false,
                            stretch -> PACKERS.stream()
                                    .collect(toMap(packer -> packer, packer -> packed(stretch, packer))))
                    .forEach((packer, real) -> assertPredicts(
                            packer + " archive, " + codec, predicted.get(codec).get(packer), real, 3));
        }
    }

    private static long packed(Stretch stretch, String packer) {
        int from =
                Integer.parseInt(stretch.server().sql("SELECT '%s'::pg_lsn - '0/1000000'".formatted(stretch.from())));
        String length = stretch.server().sql("SELECT '%s'::pg_lsn - '%s'".formatted(stretch.to(), stretch.from()));
        String pipe = "cat 0000* | tail -c +%d | head -c %s | %s -c | wc -c".formatted(from + 1, length, packer);
        return Long.parseLong(Exec.run(new ProcessBuilder("sh", "-c", pipe)
                        .directory(stretch.segments().toFile()))
                .output()
                .strip());
    }

    @Test
    void eachCompressionFromWalWithoutAny() {
        WalSummary plain = onServer(TABLE, 4, "off", false, Stretch::read).summary();
        for (String codec : List.of("pglz", "lz4")) {
            WalSummary real = onServer(TABLE, 4, codec, false, Stretch::read).summary();
            assertPredicts("compression, " + codec, plain.settings().get(codec).recordBytes(), real.recordBytes(), 0.1);
        }
    }

    @Test
    void pastedSqlKeepsAnIndexAndItsUndoRestoresAllOfIt() {
        String schema = """
                CREATE TABLE states (id int PRIMARY KEY); INSERT INTO states SELECT generate_series(0, 99);
                CREATE TABLE "Or<d>ers" (id int PRIMARY KEY, state int CONSTRAINT known_state REFERENCES states) PARTITION BY RANGE (id);
                CREATE TABLE written PARTITION OF "Or<d>ers" FOR VALUES FROM (0) TO (40000) WITH (fillfactor = 70);
                CREATE TABLE read PARTITION OF "Or<d>ers" FOR VALUES FROM (40000) TO (50000);
                INSERT INTO "Or<d>ers" SELECT n, 0 FROM generate_series(1, 41000) n;
                SET allow_in_place_tablespaces = on; CREATE TABLESPACE fast LOCATION '';
                CREATE INDEX own_name ON read (state) TABLESPACE fast; CREATE INDEX by_state ON "Or<d>ers" (state);
                CLUSTER read USING own_name; COMMENT ON INDEX by_state IS E'it''s\\nours'; VACUUM FREEZE;
                SET enable_seqscan = off;
                DO $$ BEGIN FOR i IN 1..700 LOOP PERFORM FROM read WHERE state = 5; END LOOP; END $$;
                """;
        String indexes = """
                SELECT string_agg(concat_ws(' ', pg_get_indexdef(c.oid), reltablespace, indisvalid, indisclustered, relispartition,
                  md5(obj_description(c.oid, 'pg_class'))), '; ' ORDER BY relname)
                FROM pg_index JOIN pg_class c ON c.oid = indexrelid WHERE relnamespace = 'public'::regnamespace""";
        var _ = onServer(schema, 12, "off", false, stretch -> {
            Wal wal = stretch.read("--connect", stretch.uri());
            String before = stretch.server().sql(indexes);
            String block = wal.answer().sql().stream().map(Sql::text).collect(joining("\n"));

            assertThat(wal.answer().levers())
                    .filteredOn(lever -> lever.kind().equals("index"))
                    .singleElement()
                    .satisfies(lever -> assertThat(lever.price()).contains("counted 70", "known_state", "CLUSTER"));
            stretch.server().script(block);
            assertThat(stretch.server().sql(indexes)).isEqualTo(before);
            stretch.server().script(block.replace("-- DROP", "DROP"));
            assertThat(stretch.server().sql(indexes)).doesNotContain("own_name");
            stretch.server().script(block.replace("-- To undo: ", ""));
            assertThat(stretch.server().sql(indexes)).isEqualTo(before);
            return wal;
        });
    }
}
