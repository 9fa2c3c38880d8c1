package pagedyno.postgres.live;

import java.util.List;
import java.util.Map;
import pagedyno.harness.result.Case;
import pagedyno.harness.suite.Parameter;

/** The pgbench runs of January 2013, which were too noisy to conclude from. */
final class PgbenchExperiment extends ScriptedExperiment {

    PgbenchExperiment() {
        super("pgbench", "Stock pgbench with 1, 2, 4 and 8 clients, and how many runs a conclusion needs.");
    }

    @Override
    public List<Parameter> parameters(boolean quick) {
        return List.of(
                Pgbench.scale(quick ? "2" : "10"),
                Pgbench.transactions(quick ? "4000" : "16000"),
                Pgbench.clients("1", "2", "4", "8"));
    }

    @Override
    List<String> variants(String workload, Map<String, String> params) {
        return List.of(params.get("clients") + ("1".equals(params.get("clients")) ? "-client" : "-clients"));
    }

    @Override
    Map<String, String> defaults() {
        return Map.of("synchronous_commit", "off", "checkpoint_timeout", "25min", "max_wal_size", "12GB");
    }

    @Override
    void loadAccounts(Server server, String scale) {
        Pgbench.initialize(server, "--scale=" + scale);
    }

    @Override
    Trial run(Cluster base, Case variant, Map<String, String> settings) {
        try (Server server = base.copy("trial").start(settings)) {
            return transact(server, variant, List.of());
        }
    }
}
