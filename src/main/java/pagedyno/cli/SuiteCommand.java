package pagedyno.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.host.Progress;
import pagedyno.harness.result.Lists;
import pagedyno.harness.run.SuiteSide;
import pagedyno.harness.suite.RowPlan;
import pagedyno.harness.suite.Selection;
import pagedyno.harness.suite.Suite;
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
            description = "Implementations, or all; `list` names them. Or your class, C file or .so.")
    List<String> impls = new ArrayList<>();

    @Option(names = "--peer", paramLabel = "NAME", description = "The row that your own implementation is set against.")
    @Nullable
    String peer;

    @Mixin
    RowOptions rows = new RowOptions();

    @Mixin
    EffortOptions effort = new EffortOptions();

    @Mixin
    ForkOptions forks = new ForkOptions();

    @Mixin
    CompilerOption compiler = new CompilerOption();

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
        Progress progress = session.progress();
        List<String> names =
                impls.stream().map(impl -> compiler.resolve(impl, progress)).toList();
        Selection selection = rows.selection(
                profile.isWanted() && peer == null ? withPeers(names) : names,
                peer == null ? null : compiler.resolve(peer, progress));
        SuiteSide run = new SuiteSide(suite, selection, Map.of(), forks.build(), progress);
        new SuiteRuns(suite.catalogue().suite(), session, output, profile).execute(List.of(run), effort);
    }

    /** Whoever tunes a row wants to know where it stands. */
    private List<String> withPeers(List<String> names) {
        return Lists.concat(names, RowPlan.mainPeers(suite, Lists.where(names, name -> !name.equals("all"))));
    }
}
