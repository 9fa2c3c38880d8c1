package pagedyno.postgres.live;

import static pagedyno.harness.suite.Choice.Level.QUICK;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import pagedyno.harness.host.MachineLock;
import pagedyno.harness.host.Progress;
import pagedyno.harness.result.Environment;
import pagedyno.harness.result.Json;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.Run;
import pagedyno.harness.run.Effort;
import pagedyno.harness.run.Schedule;

/** Runs the variants of a plan in shuffled rounds, each time on a fresh copy of a base cluster. */
public final class LiveRun {
    public static final String SUITE = "live";

    /** Nothing is measured while a base is filled. */
    private static final Map<String, String> LOADING =
            Map.of("fsync", "off", "autovacuum", "off", "min_wal_size", "32MB", "wal_recycle", "off");

    private final LivePlan plan;
    private final Progress progress;
    private final Map<LivePlan.Base, Cluster> bases = new HashMap<>();

    public LiveRun(LivePlan plan, Progress progress) {
        this.plan = plan;
        this.progress = progress;
    }

    /** The budget leaves a default run of five minutes room for its set-up, and for a slow last round. */
    public static Schedule schedule(Effort effort, int fixedRounds) {
        return fixedRounds > 0
                ? Schedule.exactly(fixedRounds)
                : switch (effort) {
                    case QUICK -> Schedule.exactly(3);
                    case THOROUGH -> Schedule.exactly(10);
                    default -> new Schedule(3, 7, Duration.ofSeconds(230), false);
                };
    }

    public void execute(Schedule schedule) {
        try (MachineLock _ = new MachineLock(progress);
                Workspace workspace = new Workspace(plan.parent)) {

            plan.dropWhere(variant -> plan.experiment.lack(variant.key(), variant.build()));
            plan.dropWhere(variant -> base(workspace, variant)
                    .objection(plan.experiment.settings(variant.key(), variant.build()))
                    .map(complaint -> "PostgreSQL " + variant.build().version() + " says: " + complaint));
            Consumer<Variant> trial = variant -> variant.trials()
                    .add(plan.experiment.run(base(workspace, variant), variant.key(), variant.settings()));
            schedule.run(plan.variants, trial, _ -> false, "running " + plan.experiment.name(), progress);
        }
    }

    private Cluster base(Workspace workspace, Variant variant) {
        String name = "base" + bases.size();
        return bases.computeIfAbsent(plan.baseKey(variant), _ -> {
            Cluster cluster = Cluster.create(workspace, variant.build(), name).drivenBy(plan.builds.getFirst());
            try (Server server = cluster.start(LOADING)) {
                plan.experiment.load(server, variant.key());
                server.stop();
            }
            return cluster;
        });
    }

    /** The threshold is the smallest change that matters, as a fraction. */
    public Run result(Environment environment, double threshold) {
        Map<String, String> versions = new TreeMap<>(plan.experiment.libraries());
        for (int side = 0; side < plan.builds.size(); side++) {
            versions.put(
                    side == 0 ? "postgres" : "postgresB", plan.builds.get(side).version());
        }
        LiveSummary summary = new LiveSummary(
                plan.experiment.name(),
                plan.commonSettings,
                100 * threshold,
                plan.experiment.yardstick().key());
        List<Row> rows = new LiveRows(plan.experiment, plan.variants, threshold).rows();
        return Run.of(SUITE, environment.with(versions, null), rows, plan.unavailable, List.of())
                .withDetails(Json.fields(summary));
    }
}
