package pagedyno.cli;

import java.util.List;
import java.util.Map;
import pagedyno.bench.Suites;
import pagedyno.harness.result.Run;
import pagedyno.harness.run.SuiteSide;
import pagedyno.harness.suite.Selection;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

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
        List<SuiteSide> runs = Suites.all().stream()
                .map(suite -> new SuiteSide(suite, defaults, Map.of(), forks.build(), session.progress()))
                .toList();
        new SuiteRuns(Run.ALL, session, output, profile).execute(runs, effort);
    }
}
