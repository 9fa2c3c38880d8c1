package pagedyno.postgres.live;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.NumberText;
import pagedyno.harness.suite.Choice;
import pagedyno.harness.suite.Parameter;

/** The failover test of 2020: a paused standby replays the truncation of many small tables, and is promoted. */
final class DropExperiment extends Experiment {
    private static final String SIZE = "sharedBuffers";

    DropExperiment() {
        super("drop", "A standby's time to replay many truncations and promote, by shared_buffers.");
    }

    @Override
    public List<Choice> workloads() {
        return Choice.of(Choice.Level.QUICK, "vacuum", "truncate");
    }

    @Override
    public List<Parameter> parameters(boolean quick) {
        List<Choice> sizes =
                Choice.of(Choice.Level.QUICK, quick ? List.of("128MB", "1GB") : List.of("128MB", "1GB", "4GB"));
        return List.of(
                Parameter.size(SIZE, "the standby's shared_buffers", "16MB", "8TB", sizes),
                Parameter.number(
                        "relations", "tables, each in a transaction of its own", 1, 100_000, Choice.firstOf("1000")));
    }

    @Override
    List<String> variants(String workload, Map<String, String> params) {
        return List.of(requireNonNull(params.get(SIZE)));
    }

    @Override
    String group(Case variant) {
        return variant.workload() + variant.param("relations");
    }

    /** Each truncation would otherwise wait for the control file to reach the disk, which hides the scan. */
    @Override
    Map<String, String> defaults() {
        return Map.of("fsync", "off", "checkpoint_timeout", "1d", "max_wal_size", "12GB", "wal_keep_size", "1TB");
    }

    @Override
    Map<String, String> settings(Case variant, Build build) {
        return Map.of("shared_buffers", NumberText.parseBytes(variant.param(SIZE)) / 1024 + "kB");
    }

    @Override
    long diskBytes(Case variant) {
        return 200_000L * variant.number("relations");
    }

    @Override
    String baseKey(Case variant) {
        return variant.param("relations");
    }

    @Override
    void load(Server server, Case variant) {
        server.script(forEachTable(variant, "CREATE TABLE # (id int4);"));
    }

    @Override
    Trial run(Cluster base, Case variant, Map<String, String> settings) {
        boolean vacuums = variant.workload().equals("vacuum");
        // The primary only supplies the WAL.
        Map<String, String> supplier = new HashMap<>(settings);
        supplier.putAll(Map.of("shared_buffers", "128MB", "fsync", "off"));
        try (Server primary = base.copy("trial").start(supplier);
                Server standby = base.copy("standby").startAsStandby(settings)) {
            // Replaying these teaches the standby each table's size, without which it must scan.
            primary.script(forEachTable(variant, "INSERT INTO # VALUES (1);" + (vacuums ? " DELETE FROM #;" : "")));
            standby.awaitTrue(
                    "SELECT pg_last_wal_replay_lsn() >= '" + primary.sql("SELECT pg_current_wal_flush_lsn()") + "'");
            var _ = standby.sql("SELECT pg_wal_replay_pause()");
            long lsn = primary.lsn();
            primary.script(forEachTable(variant, vacuums ? "VACUUM #;" : "TRUNCATE #;"));
            long walBytes = primary.lsn() - lsn;
            primary.stop();
            requireTablesWithPages(standby, variant.number("relations") - 1, variant.number("relations"));
            var _ = base.workspace().run("sync", "-f", base.folder().toString());
            double cpu = standby.cpuSeconds();
            double start = Double.parseDouble(
                    standby.sql(
                            "SELECT extract(epoch FROM statement_timestamp()) FROM pg_wal_replay_resume() AS r, pg_promote(false)"));
            double seconds = standby.awaitLog("ready to accept connections") - start;
            double cpuSeconds = standby.cpuSeconds() - cpu;
            requireTablesWithPages(standby, 0, 0);
            return Trial.of(variant.number("relations"), seconds, cpuSeconds, walBytes);
        }
    }

    /** Proves that the work lay between the two clock readings. A standby may apply one more record before it pauses. */
    private static void requireTablesWithPages(Server standby, int least, int most) {
        long count = standby.number(
                "SELECT count(*) FROM pg_class WHERE relname LIKE 'small%' AND pg_relation_size(oid) > 0");
        if (count < least || count > most) {
            throw new Failure(count + " tables on the standby have pages, where " + most + " should");
        }
    }

    private static String forEachTable(Case variant, String statement) {
        return IntStream.range(0, variant.number("relations"))
                .mapToObj(number -> statement.replace("#", "small" + number) + "\n")
                .collect(Collectors.joining());
    }
}
