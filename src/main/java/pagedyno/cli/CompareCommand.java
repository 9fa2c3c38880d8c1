package pagedyno.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.compare.ComparedSides;
import pagedyno.harness.compare.Comparison;
import pagedyno.harness.compare.Gates;
import pagedyno.harness.compare.JarComparison;
import pagedyno.harness.compare.StoredComparison;
import pagedyno.harness.compare.StoredSide;
import pagedyno.harness.compare.SuiteComparison;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.host.MachineLock;
import pagedyno.harness.host.Progress;
import pagedyno.harness.jars.JarPlan;
import pagedyno.harness.jars.JarSide;
import pagedyno.harness.jars.JmhFork;
import pagedyno.harness.jars.JmhJar;
import pagedyno.harness.profile.Profiles;
import pagedyno.harness.result.Environment;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.Run;
import pagedyno.harness.result.Unavailable;
import pagedyno.harness.run.Effort;
import pagedyno.harness.run.Side;
import pagedyno.harness.run.SuiteSide;
import pagedyno.harness.suite.Selection;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Says whether B is faster than A. */
@Command(
        name = "compare",
        description =
                "Is B faster than A? Each is a name, a class, a JMH jar, a C file or a stored run. A name or a C file may end in @REVISION.",
        sortOptions = false,
        abbreviateSynopsis = true)
final class CompareCommand implements Callable<Integer> {
    private static final int WORSE = 3;
    private static final int PAIR_SECONDS = 170;
    private static final int JAR_ROW_SECONDS = 90;
    private static final int JAR_ROUNDS = 8;
    private static final int SUITE_SECONDS = 135;
    private static final int THOROUGH_SECONDS = 300;
    private static final int SUITE_GATE_SECONDS = 900;

    private final Session session;
    private int status;

    @Parameters(
            arity = "0..2",
            paramLabel = "A B",
            hideParamSyntax = true,
            description = "A is the old code, and B the new.")
    List<String> sides = new ArrayList<>();

    @Option(
            names = "--against",
            paramLabel = "REV",
            description = "Compare all of a suite's Java at this git revision with your working tree.")
    @Nullable
    String revision;

    @Option(names = "--suite", paramLabel = "NAME", description = "The suite that --against compares. Default: codec.")
    @Nullable
    String suite;

    @Option(
            names = "--impl",
            split = ",",
            paramLabel = "NAME",
            description = "The implementations that --against compares. Default: all in Java.")
    List<String> impls = new ArrayList<>();

    @Mixin
    ThresholdOption threshold = new ThresholdOption();

    @Option(
            names = "--max-seconds",
            paramLabel = "N",
            description = "Stop after this long, even if a verdict is still unsure. Default: " + PAIR_SECONDS + ", or "
                    + SUITE_SECONDS + " with --against, or " + SUITE_GATE_SECONDS
                    + " with that and --fail-unless-within; at least " + JAR_ROW_SECONDS
                    + " for each benchmark of a JMH jar.")
    @Nullable
    Integer maxSeconds;

    @Option(names = "--quick", description = "Take a first look, and do not go on where the verdict is unsure.")
    boolean quick;

    @Option(names = "--thorough", description = "Go on for up to " + THOROUGH_SECONDS + " seconds.")
    boolean thorough;

    @Option(names = "--fail-if-slower", description = "Exit with status 3 if B is slower in any row.")
    boolean failIfSlower;

    @Option(
            names = "--fail-unless-within",
            paramLabel = "PERCENT",
            description = "Exit with status 3 unless every row is shown to need at most this much more time in B.")
    @Nullable
    String within;

    @Option(
            names = "--fail-if-larger",
            paramLabel = "PERCENT",
            description = "Exit with status 3 if B's output is larger by more than this.")
    @Nullable
    String largerBy;

    @Option(
            names = "--fail-if-allocates-more",
            paramLabel = "BYTES",
            description = "Exit with status 3 if B allocates over this much more than A for an operation.")
    @Nullable
    Double moreBytes;

    @Mixin
    RowOptions rows = new RowOptions();

    @Mixin
    ForkOptions forks = new ForkOptions();

    @Option(names = "--a-jvm-arg", paramLabel = "FLAG", description = "A JVM flag for A alone; repeatable.")
    List<String> argumentsA = new ArrayList<>();

    @Option(names = "--b-jvm-arg", paramLabel = "FLAG", description = "A JVM flag for B alone; repeatable.")
    List<String> argumentsB = new ArrayList<>();

    @Option(names = "--a-classpath", split = ":", paramLabel = "PATH", description = "Jars or folders for A alone.")
    List<Path> classpathA = new ArrayList<>();

    @Option(names = "--b-classpath", split = ":", paramLabel = "PATH", description = "Jars or folders for B alone.")
    List<Path> classpathB = new ArrayList<>();

    @Mixin
    JarOptions jars = new JarOptions();

    @Mixin
    CompilerOption compiler = new CompilerOption();

    @Mixin
    ProfileOptions profile = new ProfileOptions();

    @Mixin
    OutputOptions output = new OutputOptions();

    CompareCommand(Session session) {
        this.session = session;
    }

    @Override
    public Integer call() {
        Gates gates = gates();
        if ((maxSeconds != null && maxSeconds < 1) || (quick && thorough)) {
            throw Failure.usage("give one of --quick, --thorough or a positive --max-seconds");
        }
        if (revision == null ? sides.size() != 2 || suite != null || !impls.isEmpty() : !sides.isEmpty()) {
            throw Failure.usage(
                    "give either A and B, or --against REV, which alone takes --suite and --impl (see --help)");
        }
        Selection selection = rows.selection(List.of(), null);
        Path folder = output.plan("compare");
        output.keepingEvidence(folder, () -> compare(selection, gates, folder));
        return status;
    }

    private Gates gates() {
        if (moreBytes != null && !(moreBytes >= 0 && Double.isFinite(moreBytes))) {
            throw Failure.usage("--fail-if-allocates-more takes a number of bytes from 0 on");
        }
        return new Gates(
                threshold.percent(),
                within == null ? null : Percentages.parse("--fail-unless-within", within),
                failIfSlower,
                largerBy == null ? null : Percentages.parse("--fail-if-larger", largerBy),
                moreBytes);
    }

    private void compare(Selection selection, Gates gates, Path folder) {
        Progress progress = session.progress();
        Environment environment = session.environment();
        Sides.Setting a = new Sides.Setting(RowOptions.existing(classpathA), forks.with(argumentsA));
        Sides.Setting b = new Sides.Setting(RowOptions.existing(classpathB), forks.with(argumentsB));
        Sides reader = new Sides(selection, rows.classpath, a, b, compiler.cflags, progress);
        Optional<Profiles> profiles = profile.open(Effort.DEFAULT, progress);
        List<Side> both = read(reader);
        double usualSeconds = revision == null ? PAIR_SECONDS : within == null ? SUITE_SECONDS : SUITE_GATE_SECONDS;
        Supplier<Comparison> start;
        if (both.getFirst() instanceof JarSide jarA && both.getLast() instanceof JarSide jarB) {
            JarComparison ofJars = new JarComparison(jarA, jarB, gates, JmhFork::new, progress);
            JarPlan plan = ofJars.plan();
            if (jars.lists) {
                plan.list(session.out(), progress);
                return;
            }
            plan.announce(maxSeconds, progress);
            usualSeconds = NumberUtils.max(
                    usualSeconds, JAR_ROW_SECONDS * plan.benchmarks().size(), JAR_ROUNDS * plan.seconds());
            start = () -> ofJars;
        } else if (both.getFirst() instanceof SuiteSide liveA && both.getLast() instanceof SuiteSide liveB) {
            if (liveA.suite.getClass() != liveB.suite.getClass()) {
                throw Failure.usage(String.join(" and ", sides) + " belong to different suites");
            }
            start = () -> new SuiteComparison(liveA, liveB, gates, progress);
        } else if (profiles.isEmpty()) {
            start = () -> StoredComparison.of(both.getFirst(), both.getLast(), gates, environment, progress);
        } else {
            throw Failure.usage("--profile needs two live sides, not a stored run");
        }
        double seconds = maxSeconds != null ? maxSeconds : Math.max(usualSeconds, thorough ? THOROUGH_SECONDS : 0);
        try (MachineLock _ = both.stream().allMatch(StoredSide.class::isInstance) ? null : new MachineLock(progress)) {
            long began = System.nanoTime();
            Comparison comparison = start.get();
            String labelA = label(revision == null ? sides.get(0) : revision, classpathA, argumentsA);
            String labelB = label(revision == null ? sides.get(1) : "the working tree", classpathB, argumentsB);
            Runnable work = () -> {
                comparison.measure(began + Math.round(seconds * 1e9), quick && maxSeconds == null);
                profiles.ifPresent(comparison::profile);
            };
            new Publication(cutShort ->
                            publish(comparison.result(labelA, labelB, environment), gates, folder, cutShort))
                    .after(work, progress);
        }
    }

    private List<Side> read(Sides reader) {
        List<JmhJar> found = revision != null
                ? List.of()
                : Lists.present(reader.jar(sides.get(0), reader.a()), reader.jar(sides.get(1), reader.b()));
        if (found.size() == 1 || (found.isEmpty() && jars.anyIsGiven())) {
            throw Failure.usage(
                    "a JMH jar is compared with another JMH jar, and only those take --benchmark, --exclude, --list, --warmup and --measure");
        }
        if (found.isEmpty()) {
            return revision != null
                    ? reader.against(revision, suite, impls)
                    : List.of(reader.parse(sides.get(0), reader.a()), reader.parse(sides.get(1), reader.b()));
        }
        if (!rows.ops.isEmpty() || !rows.workloads.isEmpty() || !rows.inputs.isEmpty()) {
            throw Failure.usage("a JMH jar takes --benchmark and --param, not --op, --workload or --input");
        }
        return List.copyOf(jars.sides(found, reader.selection().params()));
    }

    private static String label(String side, List<Path> classpath, List<String> arguments) {
        String from = classpath.isEmpty() ? "" : " from " + Jvms.classpath(classpath.stream());
        return (side + from + " " + String.join(" ", arguments)).strip();
    }

    private void publish(Comparison.Result result, Gates gates, Path folder, boolean cutShort) {
        Run run = result.run();
        ComparedSides how = run.details(ComparedSides.class);
        boolean isEmpty = how.paired() && run.rows().stream().noneMatch(Row::wasCompared);
        if (cutShort && isEmpty) {
            return;
        }
        if (sides.stream().filter(side -> side.matches(".*\\.(c|so)(@.*)?")).count() == 1 && run.comparesOnlyC()) {
            run = run.withNote(
                    "The sides were built by different compilers or flags, which alone can move a ratio by 10%. To judge a patch, build both alike: compare FILE.c@HEAD FILE.c.");
        }
        // A jar's logs say more of why nothing was compared.
        if (!isEmpty || how.cleared() != null || how.jars() != null) {
            output.publish(session, cutShort ? run.cutShort() : run, folder, profile.withGraphs(result.files()));
        }
        if (isEmpty && how.cleared() == null) {
            Unavailable first = run.unavailable().getFirst();
            throw new Failure("nothing was compared: " + first.impl() + ": " + first.reason());
        }
        status = gates.pass(run) ? 0 : WORSE;
    }
}
