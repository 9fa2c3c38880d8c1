package pagedyno.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import pagedyno.bench.Suites;
import pagedyno.harness.Selection;
import pagedyno.harness.SuiteRun;
import pagedyno.harness.profile.Profiles;
import pagedyno.result.Environment;
import pagedyno.result.Json;
import pagedyno.result.Run;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import tools.jackson.databind.node.ArrayNode;

/** Runs every suite with its defaults. */
@Command(name = "all", description = "Every suite, in one report.", sortOptions = false, abbreviateSynopsis = true)
final class AllCommand implements Runnable {
    private final Session session;

    @Mixin
    EffortOptions effort = new EffortOptions();

    @Mixin
    ForkOptions forks = new ForkOptions();

    @Mixin
    ProfileOptions profile = new ProfileOptions();

    @Mixin
    OutputOptions output = new OutputOptions();

    AllCommand(Session session) {
        this.session = session;
    }

    @Override
    public void run() {
        Selection defaults = new RowOptions().selection(List.of(), null);
        List<SuiteRun> runs = Suites.all().stream()
                .map(suite -> new SuiteRun(suite, defaults, effort.effort(), forks.with(List.of()), session.progress()))
                .toList();
        Path folder = output.plan(Run.ALL);
        Optional<Profiles> profiles = profile.open(effort.effort(), session.progress());
        Environment environment = session.environment();
        List<Run> results = new ArrayList<>();
        ArrayNode entries = Json.MAPPER.createArrayNode();
        for (SuiteRun run : runs) {
            results.add(output.keepingEvidence(folder, () -> run.execute(effort.fixedRounds(), profiles, environment)));
            entries.addAll((ArrayNode) Json.MAPPER.readTree(run.jmhJson()));
        }
        output.publish(session, Run.join(results), folder, profile.withGraphs(Map.of("jmh.json", entries + "\n")));
    }
}
