package pagedyno.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import pagedyno.bench.Profiles;
import pagedyno.bench.Selection;
import pagedyno.bench.SuiteRun;
import pagedyno.bench.Suites;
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
    ProfileOptions profile = new ProfileOptions();

    @Mixin
    OutputOptions output = new OutputOptions();

    AllCommand(Session session) {
        this.session = session;
    }

    @Override
    public void run() {
        Selection defaults = new RowOptions().selection(List.of());
        List<SuiteRun> runs = Suites.ALL.stream()
                .map(suite -> new SuiteRun(suite, defaults, effort.effort(), session.progress()))
                .toList();
        Path folder = output.plan(Run.ALL);
        Optional<Profiles> profiles = profile.open(effort.effort());
        Environment environment = session.environment();
        List<Run> results = new ArrayList<>();
        ArrayNode forks = Json.MAPPER.createArrayNode();
        for (SuiteRun run : runs) {
            run.execute(effort.fixedRounds(), profiles, folder);
            results.add(run.result(environment));
            forks.addAll((ArrayNode) Json.MAPPER.readTree(run.jmhJson()));
        }
        output.publish(session, Run.join(results), folder, Map.of("jmh.json", forks + "\n"));
    }
}
