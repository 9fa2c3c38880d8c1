package pagedyno.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import pagedyno.host.Exec;
import pagedyno.host.Jvms;
import pagedyno.live.Cluster;
import pagedyno.live.Server;
import pagedyno.live.Workspace;
import pagedyno.result.Json;
import pagedyno.result.WalSummary;
import pagedyno.support.Postgres;

/** Backups that the real tools made give the figures of the plain folder. */
class BackupsIT {
    @TempDir
    static Path folder;

    private static Map<String, ?> pages;
    private static long records;

    @BeforeAll
    static void backUp() {
        try (Workspace workspace = new Workspace(Jvms.sharedTemp());
                Server server = Cluster.create(workspace, Postgres.build(), "data")
                        .start(Map.of("fsync", "off", "autovacuum", "off", "wal_keep_size", "1GB"))) {
            server.script(
                    "CREATE TABLE t AS SELECT n, md5(n::text) FROM generate_series(1, 200000) n; VACUUM FREEZE; CHECKPOINT;");
            String backUp = "'%s' -h %s -U %s -c fast --no-sync -X none"
                    .formatted(
                            Postgres.build().program("pg_basebackup"),
                            server.sql("SHOW unix_socket_directories"),
                            server.sql("SELECT user"));
            shell(
                    "%1$s -D plain; %1$s -Ft -D tar; for z in gzip lz4 zstd; do %1$s -Ft -Z client-$z -D $z; done; mkdir wal; cp '%2$s'/pg_wal/*00[12] wal"
                            .formatted(backUp, server.sql("SHOW data_directory")));
        }
        pages = sizes("plain");
        records = records("wal");
    }

    private static void shell(String script) {
        Exec call = Exec.run(new ProcessBuilder("sh", "-ec", script).directory(folder.toFile()));
        assertThat(call.status()).as(call.output()).isZero();
    }

    private static Map<String, Long> sizes(String input) {
        var metrics = Cli.result(
                        folder.resolve("run"),
                        "codec --sizes-only --op compress --impl copy --input",
                        folder.resolve(input))
                .rows()
                .getFirst()
                .metrics();
        return Stream.of("pages", "inputBytes")
                .collect(Collectors.toMap(
                        name -> name, name -> Long.valueOf(metrics.get(name).toString())));
    }

    private static long records(String input) {
        WalSummary wal = Json.MAPPER.convertValue(
                Cli.result(folder.resolve("run"), "wal --sizes-only --impl none", folder.resolve(input))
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

    @Test
    void soDoFilesThatAreCompressedOneByOne() {
        shell("cp -r plain each; gzip -1r each");
        assertThat(sizes("each")).isEqualTo(pages);
    }

    @Test
    void foldersWhoseNamesDifferInALatin1LetterBothCount() {
        shell("mkdir latin; for letter in 344 366; do cp -r plain \"latin/$(printf \"\\\\$letter\")\"; done");
        assertThat(sizes("latin").get("pages")).isEqualTo(2 * (Long) pages.get("pages"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "reversed.tar.gz; tar -czf reversed.tar.gz $(ls -r wal/*)",
                "joined.gz; cat wal/* | gzip -1 > joined.gz",
                "zeros; cp -r wal zeros && gzip -1 zeros/* && truncate -s +5000 zeros/*",
                "sidecars; cp -r wal sidecars && echo {} > sidecars/$(ls wal | head -1).metadata"
            })
    void walCountsTheSameHoweverItIsKept(String name, String script) {
        shell(script);
        assertThat(records(name)).isEqualTo(records).isGreaterThan(200000);
    }
}
