package pagedyno.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import pagedyno.harness.host.MachineLock;
import pagedyno.harness.profile.Profiles;
import pagedyno.harness.result.Environment;
import pagedyno.harness.result.JmhJson;
import pagedyno.harness.result.Run;
import pagedyno.harness.run.SuiteRun;
import pagedyno.harness.run.SuiteSide;

/** Runs suites one after another, and publishes the result. */
final class SuiteRuns {
    private final Session session;
    private final OutputOptions output;
    private final ProfileOptions profile;
    private final Path folder;
    private final boolean joins;

    private final Map<SuiteRun, SoFar> results = new LinkedHashMap<>();

    /** A suite's result, and its rows in JMH's format. */
    private record SoFar(Run run, List<JmhJson.Entry> asJmh) {}

    SuiteRuns(String name, Session session, OutputOptions output, ProfileOptions profile) {
        this.session = session;
        this.output = output;
        this.profile = profile;
        this.folder = output.plan(name);
        this.joins = name.equals(Run.ALL);
    }

    void execute(List<SuiteSide> sides, EffortOptions effort) {
        Optional<Profiles> profiles = profile.open(effort.effort(), session.progress());
        Environment environment = session.environment();
        Runnable work = () -> {
            try (MachineLock _ = new MachineLock(session.progress())) {
                for (SuiteSide side : sides) {
                    SuiteRun run = new SuiteRun(side, effort.effort(), session.progress());
                    keep(run, run.execute(effort.fixedRounds(), profiles, environment, soFar -> keep(run, soFar)));
                }
            }
        };
        output.keepingEvidence(folder, () -> new Publication(this::publish).after(work, session.progress()));
    }

    private synchronized void keep(SuiteRun run, Run result) {
        results.put(run, new SoFar(result, run.asJmh()));
    }

    private synchronized void publish(boolean interrupted) {
        if (results.isEmpty()) {
            return;
        }
        List<Run> parts =
                new ArrayList<>(results.values().stream().map(SoFar::run).toList());
        if (interrupted) {
            parts.add(parts.removeLast().cutShort());
        }
        List<JmhJson.Entry> entries = new ArrayList<>();
        results.values().forEach(result -> entries.addAll(result.asJmh));
        Run run = joins ? Run.join(parts).withDetails(parts.getLast().details()) : parts.getFirst();
        output.publish(session, run, folder, profile.withGraphs(Map.of("jmh.json", JmhJson.of(entries))));
    }
}
