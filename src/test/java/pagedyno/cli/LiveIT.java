package pagedyno.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import pagedyno.live.LiveMetric;
import pagedyno.result.Json;
import pagedyno.result.Row;
import pagedyno.result.Unavailable;
import pagedyno.support.Postgres;

class LiveIT {
    @TempDir
    Path out;

    /** Open to all, since root hands the server to another user. */
    private Path device;

    @BeforeEach
    void makeTheDevice() throws IOException {
        var _ = Postgres.build();
        device = Files.setPosixFilePermissions(
                Files.createTempDirectory("a 'device\" "), PosixFilePermissions.fromString("rwxr-xr-x"));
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
    void walPredictsEachCompression() {
        assertThat(live("fpw --param scale=1 --param transactions=400 --param rate=5000"))
                .filteredOn(row -> !row.impl().startsWith("o"))
                .isNotEmpty()
                .allSatisfy(row -> assertThat(row.metric(LiveMetric.PREDICTION_ERROR_PERCENT))
                        .isBetween(-2.0, 2.0));
    }

    @Test
    void thePrefixModelPredictsEachUpdate() {
        assertThat(live("update --param rows=3000"))
                .hasSize(5)
                .allSatisfy(row -> assertThat(row.metric(LiveMetric.PREDICTION_ERROR_PERCENT))
                        .isBetween(-2.0, 2.0));
    }

    @Test
    void aSecondBuildIsSetAgainstTheFirst() {
        String bin = " --pg-bin " + Postgres.build().bin();
        assertThat(live("pgbench --param scale=1 --param transactions=200 --param clients=1,2" + bin + bin).stream()
                        .map(row -> row.speedup() == null ? "" : row.speedup().over()))
                .containsExactly("", "1-client A", "1-client A", "2-clients A");
    }

    @Test
    void anIndexOnTheBalanceEndsHotUpdates() {
        List<Row> rows = live("hot --param scale=1 --param transactions=500 --param fillfactor=90");
        assertThat(rows.getFirst().metric(LiveMetric.HOT_UPDATES)).isEqualTo(500);
        assertThat(rows.getLast().metric(LiveMetric.HOT_UPDATES)).isLessThan(5);
    }

    @Test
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
