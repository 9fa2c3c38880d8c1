package pagedyno.postgres.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.security.auth.module.UnixSystem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import pagedyno.cli.Cli;
import pagedyno.cli.Jar;
import pagedyno.harness.host.Exec;
import pagedyno.harness.host.TempFolders;
import pagedyno.harness.result.Json;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.Unavailable;
import pagedyno.support.Postgres;

class LiveIT {
    @TempDir
    Path out;

    /** Open to all, since root hands the server to another user. */
    private Path device;

    @BeforeEach
    void makeTheDevice() throws IOException {
        var _ = Postgres.build();
        device = Postgres.letIn(Files.createTempDirectory("a 'device\" "));
    }

    @AfterEach
    void nothingIsLeft() throws IOException {
        assertThat(ProcessHandle.current().descendants().flatMap(process -> process.info().command().stream()))
                .noneMatch(name -> name.endsWith("postgres"));
        if (device != null) {
            Files.delete(device);
        }
    }

    private List<Row> live(String words) {
        List<Row> rows = Cli.result(out, "live " + words + " --rounds 2 --data-dir", device)
                .rows();
        assertThat(rows)
                .allSatisfy(row -> assertThat(row.intervals())
                        .containsKeys("walBytes", "tps", "latencyMillis", "serverCpuSeconds"));
        return rows;
    }

    @Test
    @Tag("long")
    void walPredictsEachCompression() {
        assertThat(live("fpw --param scale=1 --param transactions=400 --param rate=5000"))
                .filteredOn(row -> List.of("pglz", "lz4", "zstd").contains(row.impl()))
                .isNotEmpty()
                .allSatisfy(row -> assertThat(row.metric(LiveMetric.PREDICTION_ERROR_PERCENT))
                        .isBetween(-2.0, 2.0));
    }

    @Test
    @Tag("long")
    void thePrefixModelPredictsEachUpdate() {
        assertThat(live("update --param rows=3000"))
                .hasSize(5)
                .allSatisfy(row -> assertThat(row.metric(LiveMetric.PREDICTION_ERROR_PERCENT))
                        .isBetween(-2.0, 2.0));
    }

    @Test
    @Tag("long")
    void aSecondBuildIsSetAgainstTheFirstWhosePgbenchDrivesBoth() throws IOException {
        Path first = Postgres.build().bin();
        Path second = Postgres.letIn(Files.createTempDirectory("bin"));
        try {
            for (String program : first.toFile().list()) {
                Files.createSymbolicLink(
                        second.resolve(program),
                        program.equals("pgbench") ? Path.of("/bin/false") : first.resolve(program));
            }
            String builds = " --pg-bin " + first + " --pg-bin " + second;
            assertThat(live("pgbench --param scale=1 --param transactions=200 --param clients=1,2" + builds).stream()
                            .map(row ->
                                    row.speedup() == null ? "" : row.speedup().over()))
                    .containsExactly("", "1-client A", "1-client A", "2-clients A");
        } finally {
            TempFolders.remove(second);
        }
    }

    @Test
    void asRootAFolderServesIfTheServersUserCanEnterIt() throws IOException {
        assumeTrue(new UnixSystem().getUid() == 0, "only root hands the server to another user");
        Files.setPosixFilePermissions(device, PosixFilePermissions.fromString("rwx------"));
        Cli.run("live update --param rows=10 --out", out, "--data-dir", device).failedWith(1, "may not enter it");
        Files.setOwner(
                device, device.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody"));
        assertThat(live("update --workload ten-tiny-all --param rows=10")).hasSize(1);
    }

    @Test
    @Tag("long")
    void anIndexOnTheBalanceEndsHotUpdates() {
        List<Row> rows = live("hot --workload pgbench --param scale=1 --param transactions=500 --param fillfactor=90");
        assertThat(rows.getFirst().metric(LiveMetric.HOT_UPDATES)).isEqualTo(500);
        assertThat(rows.getLast().metric(LiveMetric.HOT_UPDATES)).isLessThan(5);
    }

    @Test
    @Tag("long")
    void anEmptyIndexTurnsHotOff() {
        List<Row> rows = live(
                "hot --workload standard --param scale=1 --param transactions=400 --param clients=1 --param indexed=false --param fillfactor=90");
        assertThat(rows)
                .extracting(row -> row.params().get("hot") + " " + Math.round(row.metric(LiveMetric.HOT_PERCENT) / 10))
                .containsExactly("off 0", "on 10");
        assertThat(rows.getLast().speedup().over()).isEqualTo(rows.getFirst().impl());
    }

    private static final String SMALL =
            " --param scale=1 --param transactions=200 --param rate=5000 --rounds 2 --data-dir ";

    private static void assumeLz4() {
        assumeTrue(Postgres.build().major() >= 15, "needs wal_compression=lz4");
    }

    @Test
    void anyCodecWritesWalFromWhichTheServerRecovers() throws IOException {
        assumeLz4();
        ProcessBuilder call = new Jar(Postgres.letIn(out))
                .command("live fpw --impl pglz,pglz-tuned-native,zstd:-5,page-small,page-fast-native" + SMALL + ".");
        call.command().addAll(List.of("--out", out.toString()));
        assertThat(Exec.run(call)).matches(Exec::succeeded);
        List<Row> rows = Json.read(out).rows();
        assertThat(rows)
                .extracting(row -> row.impl() + " " + row.params().get("via") + " " + row.metric(LiveMetric.RECOVERED))
                .containsExactly(
                        "pglz null NaN",
                        "pglz-tuned-native preload 1.0",
                        "zstd:-5 preload 1.0",
                        "page-small socket 1.0",
                        "page-fast-native preload 1.0",
                        "copy socket 1.0");
        assertThat(rows.get(1).metric(LiveMetric.WAL_BYTES))
                .isCloseTo(rows.get(0).metric(LiveMetric.WAL_BYTES), withinPercentage(1));
        assertThat(rows.get(3).metric(LiveMetric.WAL_BYTES))
                .isLessThan(0.8 * rows.get(0).metric(LiveMetric.WAL_BYTES));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "                                                         | t[to + m - 20] ^= 1; | after the crash differs",
                "if (n > 24 && new java.io.File(\"armed\").exists()) System.exit(9); |            | its helper died"
            })
    @Tag("long")
    void aWrongDecoderOrADeadHelperFailsTheRunByName(String inCompress, String inDecompress, String cause)
            throws Exception {
        assumeLz4();
        Postgres.letIn(out);
        Jar jar = new Jar(out);
        jar.compile(Files.writeString(out.resolve("Mine.java"), """
            public class Mine implements pagedyno.codec.BlockCodec {
                final pagedyno.codec.BlockCodec lz4 = new pagedyno.codec.lz4.Lz4Codec();
                public int maxCompressedLength(int n) { return lz4.maxCompressedLength(n); }
                public int compress(byte[] s, int from, int n, byte[] t, int to) { %s return lz4.compress(s, from, n, t, to); }
                public void decompress(byte[] s, int from, int n, byte[] t, int to, int m) { lz4.decompress(s, from, n, t, to, m); %s }
            }
            """.formatted(
                        Objects.toString(inCompress, ""), Objects.toString(inDecompress, ""))));
        Process run = jar.command("live fpw --impl Mine --classpath . --param rate=200"
                        + SMALL.replace(" --param rate=5000", "") + ".")
                .redirectErrorStream(true)
                .start();
        while (Stream.of(".*--rate.*", ".*sock Mine")
                .anyMatch(wanted -> run.descendants()
                        .noneMatch(process ->
                                process.info().commandLine().orElse("").matches(wanted)))) {
            assertThat(run.waitFor(20, TimeUnit.MILLISECONDS)).isFalse();
        }
        Files.createFile(out.resolve("armed"));
        Exec call = Exec.finish(run);
        assertThat(call.lastLine()).startsWith("pagedyno: Mine: ").contains(cause);
        assertThat(call.status()).isEqualTo(1);
    }

    @Test
    void aUsersScriptRunsAndItsErrorsAreTheServers() throws IOException {
        Path init =
                Files.writeString(out.resolve("init.sql"), "CREATE TABLE t AS SELECT generate_series(1, 100) AS id;");
        Path script = Files.writeString(
                out.resolve("my script.sql"), "\\set id random(1, 100)\nUPDATE t SET id = id WHERE id = :id;");
        String command = "live pgbench --param clients=1 --param transactions=50 --rounds 2 --data-dir";
        assertThat(Cli.result(out, command, device, "--init", init, "--script", script)
                        .rows())
                .singleElement()
                .matches(row -> row.workload().equals("script") && row.metric(LiveMetric.OPERATIONS) == 50);
        Files.writeString(out.resolve("rows.csv"), "1\n");
        Files.writeString(out.resolve("table.sql"), "CREATE TABLE t (id int);");
        Files.writeString(init, "\uFEFF\\ir table.sql\n\\copy t FROM rows.csv CSV\n");
        Files.writeString(script, "\uFEFFBEGIN ISOLATION LEVEL SERIALIZABLE;\nUPDATE t SET id = id + 1;\nCOMMIT;");
        assertThat(Cli.result(
                                out,
                                command.replace("clients=1", "clients=2"),
                                device,
                                "--init",
                                init,
                                "--script",
                                script)
                        .rows())
                .singleElement()
                .matches(row -> row.metric(LiveMetric.OPERATIONS) == 50);
        Files.writeString(script, "SELECT nothing FROM t;");
        Cli.run(command, device, "--out", out, "--init", init, "--script", script)
                .failedWith(1, script + ": ", "column \"nothing\" does not exist");
        Files.writeString(init, "\nSELECT 1 / 0;");
        Cli.run(command, device, "--out", out, "--init", init, "--script", script)
                .failedWith(1, init + ": ", "line 2", "division by zero");
    }

    @Test
    @Tag("long")
    void aStandbyReplaysAndASizeThatDoesNotFitIsListed() {
        assertThat(live("drop --param relations=20 --param sharedBuffers=32MB,8TB"))
                .hasSize(2)
                .allMatch(row -> row.metric(LiveMetric.SECONDS) > 0);
        assertThat(Json.read(out).unavailable()).extracting(Unavailable::impl).containsExactly("8TB");
    }

    @Test
    void aServerThatCannotStartSaysWhy() {
        Cli.run("live update --param rows=10 --set no_such=1 --out", out, "--data-dir", device)
                .failedWith(1, "unrecognized configuration parameter \"no_such\"");
        Cli.run("live update --set Listen-Addresses=localhost --out", out).failedWith(2, "listen_addresses");
    }
}
