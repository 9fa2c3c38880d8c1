package pagedyno.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import pagedyno.bench.Suite;
import pagedyno.bench.SuiteRun;
import pagedyno.result.Environment;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs one suite. */
@Command(sortOptions = false, abbreviateSynopsis = true)
final class SuiteCommand implements Runnable {
    private final Session session;
    private final Suite suite;

    @Option(
            names = "--impl",
            split = ",",
            paramLabel = "NAME",
            description = "Implementations, or all; `list` names them.")
    List<String> impls = new ArrayList<>();

    @Mixin
    RowOptions rows = new RowOptions();

    @Mixin
    EffortOptions effort = new EffortOptions();

    @Mixin
    ProfileOptions profile = new ProfileOptions();

    @Mixin
    OutputOptions output = new OutputOptions();

    SuiteCommand(Session session, Suite suite) {
        this.session = session;
        this.suite = suite;
    }

    @Override
    public void run() {
        SuiteRun run = new SuiteRun(suite, rows.selection(impls), effort.effort(), session.progress());
        Path folder = output.plan(suite.catalogue().suite());
        Environment environment = session.environment();
        run.execute(effort.fixedRounds(), profile.open(effort.effort()), folder);
        output.publish(session, run.result(environment), folder, Map.of("jmh.json", run.jmhJson()));
    }
}
