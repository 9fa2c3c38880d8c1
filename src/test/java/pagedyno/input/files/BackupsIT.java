package pagedyno.input.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import pagedyno.cli.Cli;
import pagedyno.harness.host.Exec;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.result.Json;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.Run;
import pagedyno.postgres.advice.answer.WalSummary;
import pagedyno.postgres.live.Cluster;
import pagedyno.postgres.live.Server;
import pagedyno.postgres.live.Workspace;
import pagedyno.support.Postgres;
import pagedyno.support.Programs;

/** Backups that the real tools made give the figures of the plain folder. */
class BackupsIT {
    private static final String COUNT = "codec --sizes-only --op compress --impl copy --input";
    private static final String PGBACKREST =
            "pgbackrest --no-config --stanza=s --log-level-file=off --lock-path=\"$PWD/locks\" --pg1-path=\"$PWD/plain\"";

    @TempDir
    static Path folder;

    private static Map<String, Long> pages;
    private static long records;

    @BeforeAll
    static void backUp() {
        Map<String, String> settings =
                new HashMap<>(Map.of("fsync", "off", "autovacuum", "off", "wal_keep_size", "1GB"));
        if (hasIncrementalBackups()) {
            settings.put("summarize_wal", "on");
        }
        try (Workspace workspace = new Workspace(Jvms.sharedTemp());
                Server server =
                        Cluster.create(workspace, Postgres.build(), "data").start(settings)) {
            String address =
                    "-h %s -U %s".formatted(server.sql("SHOW unix_socket_directories"), server.sql("SELECT user"));
            server.script("""
                    SELECT pg_create_physical_replication_slot(name, true) FROM unnest('{gzip,lz4}'::name[]) name;
                    CREATE TABLE t AS SELECT n, md5(n::text) FROM generate_series(1, 200000) n;
                    CREATE TABLE long AS SELECT string_agg(md5, '') FROM t WHERE n < 9000;
                    CREATE EXTENSION bloom; CREATE INDEX ON t USING bloom (n);
                    VACUUM FREEZE; CHECKPOINT;
                    """);
            String backUp = "'%s' %s -c fast --no-sync -X none"
                    .formatted(Postgres.build().program("pg_basebackup"), address);
            shell(
                    "%1$s -D plain; %1$s -Ft -D tar; for z in gzip lz4 zstd; do %1$s -Ft -Z client-$z -D $z; done; mkdir wal; cp '%2$s'/pg_wal/*00[12] wal; cat wal/* > joined"
                            .formatted(backUp, server.sql("SHOW data_directory")));
            shell(
                    "for z in gzip lz4; do mkdir received-$z; '%s' %s -S $z -Z $z -D received-$z --no-sync -n -E 0/2FFFFF8; done"
                            .formatted(Postgres.build().program("pg_receivewal"), address));
            if (hasIncrementalBackups()) {
                server.script("UPDATE t SET n = -n WHERE n % 10000 = 0;");
                shell(backUp + " --incremental plain/backup_manifest -D incremental");
            }
        }
        pages = sizes("plain");
        records = records("wal");
    }

    private static boolean hasIncrementalBackups() {
        return Exec.run(new ProcessBuilder(Postgres.build().program("pg_basebackup"), "--help"))
                .output()
                .contains("--incremental");
    }

    private static String shell(String script) {
        Exec call = Exec.run(new ProcessBuilder("sh", "-ec", script).directory(folder.toFile()));
        assertThat(call.status()).as(call.output()).isZero();
        return call.output().strip();
    }

    private static Run count(String input) {
        return Cli.result(folder.resolve("run"), COUNT, folder.resolve(input));
    }

    private static Map<String, Long> sizes(String input) {
        var metrics = count(input).rows().getFirst().metrics();
        return Stream.of("pages", "inputBytes")
                .collect(Collectors.toMap(
                        name -> name, name -> Long.valueOf(metrics.get(name).toString())));
    }

    private static long records(String input) {
        WalSummary wal = Json.MAPPER.convertValue(
                Cli.result(folder.resolve("run"), "wal --sizes-only --impl none --to 0/3000000", folder.resolve(input))
                        .details(),
                WalSummary.class);
        assertThat(wal.problems()).isEmpty();
        return wal.records();
    }

    @ParameterizedTest
    @ValueSource(strings = {"tar/base.tar", "gzip", "lz4", "zstd"})
    void aTarOfPgBasebackupCountsAsItsFolder(String backup) {
        assertThat(sizes(backup)).isEqualTo(pages);
    }

    @ParameterizedTest
    @ValueSource(strings = {"gzip -1r", "zstd -qr --rm", "lz4 -qr --rm"})
    void soDoFilesThatAreCompressedOneByOne(String packer) {
        Programs.assume(packer.split(" ", -1)[0]);
        shell("rm -rf each; cp -r plain each; %s each".formatted(packer));
        assertThat(sizes("each")).isEqualTo(pages);
    }

    @Test
    void thePagesOfAnIncrementalBackupCount() {
        assumeTrue(hasIncrementalBackups(), "needs PostgreSQL 17 or later");
        // Such a file is empty of pages where it is shorter than one, and else opens with a page of block numbers.
        long blocks = Long.parseLong(
                shell(
                        "mkdir changed; find incremental -name 'INCREMENTAL.*[0-9]' -exec cp --backup=t {} changed ';'; "
                                + "find changed -type f -size +8k -printf '%s\\n' | awk '{ n += $1 / 8192 - 1 } END { print n }'"));
        assertThat(sizes("changed").get("pages")).isEqualTo(blocks).isGreaterThan(20);
        assertThat(count("incremental").notes()).noneMatch(note -> note.contains("torn"));
    }

    @Test
    void aRepositoryOfPgBackRestCountsAndItsBundlesAreNamed() {
        Programs.assume("pgbackrest");
        assumeTrue(!hasIncrementalBackups(), "Debian's pgBackRest may not know this server's version");
        for (String repository : List.of("files", "bundles")) {
            shell("%1$s stanza-create --no-online; %1$s backup --no-online --force --compress-type=zst %2$s"
                    .formatted(
                            PGBACKREST + " --repo1-path=\"$PWD/" + repository + "\"",
                            repository.equals("bundles") ? "--repo1-bundle" : ""));
        }
        assertThat(sizes("files")).isEqualTo(pages);
        assertThat(count("bundles").notes()).anyMatch(note -> note.contains("needs a restore"));
        shell("for segment in wal/*; do %s --repo1-path=\"$PWD/files\" archive-push \"$PWD/$segment\"; done"
                .formatted(PGBACKREST));
        assertThat(records("files/archive")).isEqualTo(records);
    }

    @Test
    void toastAndAnExtensionsIndexHaveTheirOwnKinds() {
        assertThat(count("plain").rows().getFirst().kinds())
                .containsKeys("heap", "btree", "toast", "bloom")
                .doesNotContainKey("gin");
    }

    @Test
    void pageSmallTakesNoTuplesOfABloomIndexForLinePointers() {
        List<Row> rows = Cli.result(
                        folder.resolve("run"),
                        "codec --sizes-only --op compress --impl page-small,zstd3-native --input",
                        folder.resolve("plain"))
                .rows();
        // As plain bytes they come to 1.05 of zstd's, and as line pointers to 1.7.
        assertThat(rows.getFirst().kinds().get("bloom").outputBytes())
                .isLessThan(rows.getLast().kinds().get("bloom").outputBytes() * 106 / 100);
    }

    @Test
    void foldersWhoseNamesDifferInALatin1LetterBothCount() {
        shell("mkdir latin; for letter in 344 366; do cp -r plain \"latin/$(printf \"\\\\$letter\")\"; done");
        assertThat(sizes("latin").get("pages")).isEqualTo(2 * pages.get("pages"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"received-gzip", "received-lz4"})
    void walOfPgReceivewalCountsAsTheServers(String name) {
        assertThat(records(name)).isEqualTo(records);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "reversed.tar.gz; tar -czf reversed.tar.gz $(ls -r wal/*)",
                "wal.zip; zip -1qr wal.zip wal",
                "joined.gz; gzip -1k joined",
                "long.zst; zstd -q --long=28 < joined > long.zst",
                "zeros; cp -r wal zeros && gzip -1 zeros/* && truncate -s +5000 zeros/*",
                "joined.tgz; ls wal/* | xargs -n1 tar -cz > joined.tgz",
                "deltas; cp -r wal deltas && echo x > deltas/$(ls wal | head -1)_delta_part",
                "sidecars; cp -r wal sidecars && echo {} > sidecars/$(ls wal | head -1).metadata"
            })
    void walCountsTheSameHoweverItIsKept(String name, String script) {
        Programs.assume(script.split(" ", -1)[0]);
        shell(script);
        assertThat(records(name)).isEqualTo(records).isGreaterThan(200000);
    }

    @ParameterizedTest
    @CsvSource({"lz4 -ql, legacy frames", "zstd -q --long=29, a window of 256 MB"})
    void whatIsNotReadIsNamed(String packer, String cause) {
        Programs.assume(packer.split(" ", -1)[0]);
        String name = shell("ls wal | head -1");
        shell("cat wal/%1$s | %2$s > %1$s".formatted(name, packer));
        Cli.run("wal --out", folder.resolve("run"), folder.resolve(name)).failedWith(1, name, cause);
    }
}
