package pagedyno.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import pagedyno.bench.Effort;
import pagedyno.bench.MachineLock;
import pagedyno.bench.Profiles;
import pagedyno.bench.Progress;
import pagedyno.bench.Selection;
import pagedyno.compare.PairedComparison;
import pagedyno.compare.Side;
import pagedyno.compare.StoredComparison;
import pagedyno.result.Environment;
import pagedyno.result.Failure;
import pagedyno.result.Run;
import pagedyno.result.Verdict;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Says whether B is faster than A. */
@Command(
        name = "compare",
        description = "Is B faster than A? A side is IMPL, IMPL@GITREF or a run's folder.",
        sortOptions = false,
        abbreviateSynopsis = true)
final class CompareCommand implements Callable<Integer> {
    private static final int SLOWER = 3;

    private final Session session;

    @Parameters(index = "0", paramLabel = "A", description = "The baseline.")
    String first = "";

    @Parameters(index = "1", paramLabel = "B", description = "What is set against it.")
    String second = "";

    @Mixin
    ThresholdOption threshold = new ThresholdOption();

    @Option(
            names = "--max-seconds",
            paramLabel = "N",
            description = "Give up on unsure rows after this long. Default: 50.")
    @Nullable
    Integer maxSeconds;

    @Option(names = "--quick", description = "Six launches a row, and no more.")
    boolean quick;

    @Option(names = "--thorough", description = "Go on for up to 300 seconds.")
    boolean thorough;

    @Option(names = "--fail-if-slower", description = "Exit with status 3 if B is slower in any row.")
    boolean failIfSlower;

    @Mixin
    RowOptions rows = new RowOptions();

    @Mixin
    ProfileOptions profile = new ProfileOptions();

    @Mixin
    OutputOptions output = new OutputOptions();

    CompareCommand(Session session) {
        this.session = session;
    }

    @Override
    public Integer call() {
        double percent = threshold.percent();
        if ((maxSeconds != null && maxSeconds < 1) || (quick && thorough)) {
            throw Failure.usage("give one of --quick, --thorough or a positive --max-seconds");
        }
        Progress progress = session.progress();
        Selection selection = rows.selection(List.of());
        Path folder = output.plan("compare");
        Side a = Side.parse(first, progress);
        Side b = Side.parse(second, progress);
        Environment environment = session.environment();
        boolean paired = a instanceof Side.Live && b instanceof Side.Live;
        if (!paired && profile.wanted) {
            throw Failure.usage("--profile needs two live sides, not a stored run");
        }
        Run run = paired
                ? pair(
                        new PairedComparison((Side.Live) a, (Side.Live) b, selection, percent / 100, progress),
                        folder,
                        environment)
                : StoredComparison.of(a, b, selection, percent / 100, environment, progress);
        Map<String, Object> details =
                new TreeMap<>(Map.of("a", first, "b", second, "paired", paired, "thresholdPercent", percent));
        output.publish(session, run.withDetails(details), folder, Map.of());
        return failIfSlower && run.rows().stream().anyMatch(row -> row.verdict() == Verdict.SLOWER) ? SLOWER : 0;
    }

    private Run pair(PairedComparison comparison, Path folder, Environment environment) {
        Optional<Profiles> profiles = profile.open(Effort.DEFAULT);
        try (MachineLock _ = new MachineLock(session.progress())) {
            comparison.measure(maxSeconds != null ? maxSeconds : quick ? 1 : thorough ? 300 : 50);
            profiles.ifPresent(where -> comparison.profile(where, folder));
            return comparison.result(environment);
        }
    }
}
