package pagedyno.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.result.Environment;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Lists;
import pagedyno.harness.run.Effort;
import pagedyno.harness.suite.Choice;
import pagedyno.harness.suite.Parameter;
import pagedyno.harness.suite.Selection;
import pagedyno.postgres.live.Build;
import pagedyno.postgres.live.Experiment;
import pagedyno.postgres.live.LivePlan;
import pagedyno.postgres.live.LiveRun;
import pagedyno.postgres.live.Server;
import pagedyno.postgres.live.UsersScript;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs one experiment on a real server. */
@Command(sortOptions = false, abbreviateSynopsis = true)
final class LiveCommand implements Runnable {
    private final Session session;
    private final Experiment experiment;

    @Option(
            names = "--pg-bin",
            paramLabel = "DIR",
            description = "The bin folder of a PostgreSQL build. Give it twice to compare two builds.")
    List<Path> bins = new ArrayList<>();

    @Option(
            names = "--data-dir",
            paramLabel = "DIR",
            description = "Where the server's temporary files go. This chooses the disk.")
    Path parent = Jvms.sharedTemp();

    @Option(names = "--set", paramLabel = "NAME=VALUE", description = "A server setting; repeatable.")
    Map<String, String> settings = new LinkedHashMap<>();

    @Option(
            names = "--impl",
            split = ",",
            paramLabel = "NAME",
            description =
                    "The variants to run, or all; for fpw also any codec or C file. The others are set against the first.")
    List<String> impls = new ArrayList<>();

    @Option(names = "--workload", split = ",", paramLabel = "NAME", description = "Workloads, or all.")
    List<String> workloads = new ArrayList<>();

    @Option(
            names = "--param",
            paramLabel = "NAME=V1,V2",
            description = "Set a parameter, or run with each of several values; repeatable.")
    List<String> params = new ArrayList<>();

    @Option(names = "--script", paramLabel = "FILE", description = "For fpw and pgbench: your own pgbench script.")
    @Nullable
    Path script;

    @Option(
            names = "--init",
            paramLabel = "FILE",
            description = "The SQL that makes the script's tables, in place of pgbench's.")
    @Nullable
    Path init;

    @Option(
            names = "--classpath",
            split = ":",
            paramLabel = "PATH",
            description = "For fpw: jars or folders with your own BlockCodec.")
    List<Path> classpath = new ArrayList<>();

    @Mixin
    CompilerOption compiler = new CompilerOption();

    @Mixin
    EffortOptions effort = new EffortOptions();

    @Mixin
    ThresholdOption threshold = new ThresholdOption();

    @Mixin
    OutputOptions output = new OutputOptions();

    /** The word that leads to the experiments. */
    @Command(
            name = LiveRun.SUITE,
            description = "Experiments on a real PostgreSQL server, which is removed afterwards.")
    private static final class Group {}

    private LiveCommand(Session session, Experiment experiment) {
        this.session = session;
        this.experiment = experiment;
    }

    static CommandLine group(Session session) {
        CommandLine group = new CommandLine(new Group());
        for (Experiment experiment : Experiment.all()) {
            CommandLine command = new CommandLine(new LiveCommand(session, experiment));
            List<String> workloads = Choice.values(experiment.workloads());
            List<String> choices = new ArrayList<>(List.of("", "--workload " + String.join(", ", workloads)));
            for (Parameter parameter : experiment.parameters(false)) {
                String only = parameter.applies().test("", workloads.getFirst()) ? "" : ", for " + workloads.getLast();
                choices.add("--param " + parameter.name() + only + ": " + parameter.explanation());
            }
            command.getCommandSpec()
                    .usageMessage()
                    .description(experiment.question())
                    .footer(choices.toArray(String[]::new));
            group.addSubcommand(experiment.name(), command);
        }
        return group;
    }

    @Override
    public void run() {
        if (effort.effort() == Effort.SIZES_ONLY) {
            throw Failure.usage("live always times its runs, so it takes no --sizes-only");
        }
        if (bins.size() > 2) {
            throw Failure.usage("--pg-bin takes one build or two, not " + bins.size());
        }
        if (!System.getProperty("os.name").equals("Linux")) {
            throw new Failure("live needs Linux, where it reads the server's CPU time from /proc");
        }
        double percent = threshold.percent();
        if (script != null) {
            experiment.use(new UsersScript(script, init));
        } else if (init != null) {
            throw Failure.usage("--init makes the tables for --script, which is missing");
        }
        List<String> names = Lists.distinct(impls, impl -> compiler.resolve(impl, session.progress()));
        Selection selection = new Selection(names, List.of(), workloads, RowOptions.parse(params), List.of(), null);
        List<Build> builds = bins.isEmpty()
                ? List.of(Build.find())
                : bins.stream().map(Build::at).toList();
        LiveRun run = new LiveRun(
                new LivePlan(experiment, selection, effort.quick, builds, overrides(), parent), session.progress());
        Path folder = output.plan(LiveRun.SUITE + "-" + experiment.name());
        Environment environment = session.environment();
        run.execute(LiveRun.schedule(effort.effort(), effort.fixedRounds()));
        output.publish(session, run.result(environment, percent / 100), folder, Map.of());
    }

    /** Names are spelled as the server reads them. */
    private Map<String, String> overrides() {
        Map<String, String> overrides = new TreeMap<>();
        settings.forEach((given, value) -> {
            String name = given.strip().toLowerCase(Locale.ROOT).replace('-', '_');
            if (Server.RESERVED.matcher(name).matches()) {
                throw Failure.usage("--set " + name
                        + ": pagedyno sets that itself, to keep the cluster private and to read its log");
            }
            overrides.put(name, value.strip());
        });
        return overrides;
    }
}
