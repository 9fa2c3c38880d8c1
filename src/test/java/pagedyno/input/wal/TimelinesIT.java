package pagedyno.input.wal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import pagedyno.cli.Cli;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.result.Run;
import pagedyno.postgres.advice.answer.WalSummary;
import pagedyno.postgres.live.Cluster;
import pagedyno.postgres.live.Server;
import pagedyno.postgres.live.Workspace;
import pagedyno.support.Postgres;

class TimelinesIT {
    @TempDir
    Path folder;

    private long updates(Path wal, String flags) {
        Run run = Cli.result(folder, "wal --sizes-only --impl none" + flags, wal);
        return run.details(WalSummary.class).updates();
    }

    /** A trial restore leaves timeline 2 in the archive, while the server goes on along timeline 1. */
    @Test
    void followsTheLiveTimelineAndCutsAParentAtTheSwitch() {
        Map<String, String> settings = Map.of("fsync", "off", "autovacuum", "off", "wal_keep_size", "1GB");
        try (Workspace workspace = new Workspace(Jvms.sharedTemp())) {
            Cluster live = Cluster.create(workspace, Postgres.build(), "live");
            Path data = workspace.data();
            try (Server server = live.start(settings)) {
                server.script("CREATE TABLE t AS SELECT n FROM generate_series(1, 100000) n;");
                server.stop();
            }
            String trial =
                    "cd \"$0\"; cp -a live trial; touch trial/standby.signal; \"$1\" -D trial -l trial.log -w start -o \"-h '' -k '$PWD'\"; \"$1\" -D trial -w promote; echo 'UPDATE t SET n = 0 WHERE n <= 20000' | \"$2\" -h \"$PWD\" -U postgres postgres; \"$1\" -D trial -w stop";
            var _ = workspace.run(
                    "sh",
                    "-ec",
                    trial,
                    data.toString(),
                    Postgres.build().program("pg_ctl"),
                    Postgres.build().program("psql"));
            try (Server server = live.start(settings)) {
                server.script("UPDATE t SET n = 0 WHERE n <= 70000;");
                server.stop();
            }
            var _ = workspace.run("sh", "-ec", "cd \"$0\"; cp trial/pg_wal/00000002* live/pg_wal", data.toString());
            assertThat(updates(data.resolve("live/pg_wal"), "")).isBetween(70000L, 75000L);
            assertThat(updates(data.resolve("live/pg_wal"), " --timeline 2")).isBetween(20000L, 25000L);
        }
    }
}
