package pagedyno.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.host.MachineLock;
import pagedyno.harness.jars.JarPlan;
import pagedyno.harness.jars.JarProfiles;
import pagedyno.harness.jars.JarSide;
import pagedyno.harness.jars.JmhJar;
import pagedyno.harness.profile.Profiles;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.Run;
import pagedyno.harness.result.Unavailable;
import pagedyno.harness.run.Effort;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Profiles the benchmarks of any JMH jar. */
@Command(
        name = "profile",
        description = "Flame graphs, hot lines and machine code for the benchmarks of your own JMH jar.",
        sortOptions = false,
        abbreviateSynopsis = true)
final class ProfileCommand implements Runnable {
    private final Session session;

    @Parameters(paramLabel = "JAR", description = "A jar or folder of JMH benchmarks.")
    Path jar;

    @Mixin
    JarOptions jars = new JarOptions();

    @Option(
            names = "--param",
            paramLabel = "NAME=V1,V2",
            description = "Set a @Param, or run with each of several values; repeatable.")
    List<String> params = new ArrayList<>();

    @Option(names = "--classpath", split = ":", paramLabel = "PATH", description = "What a thin jar needs.")
    List<Path> classpath = new ArrayList<>();

    @Option(names = "--max-seconds", paramLabel = "N", description = "Refuse a run that needs longer. Default: 1800.")
    @Nullable
    Integer maxSeconds;

    @Mixin
    ForkOptions forks = new ForkOptions();

    @Mixin
    ProfileOptions profile = new ProfileOptions();

    @Mixin
    OutputOptions output = new OutputOptions();

    ProfileCommand(Session session) {
        this.session = session;
    }

    @Override
    public void run() {
        if (!JmhJar.isOne(jar)) {
            throw JmhJar.notOne(jar);
        }
        List<Path> all = Lists.concat(List.of(jar), RowOptions.existing(classpath));
        JmhJar benchmarks = new JmhJar(jar, all, forks.with(List.of()));
        JarSide side = jars.sides(List.of(benchmarks), RowOptions.parse(params)).getFirst();
        JarPlan plan = JarProfiles.plan(side);
        if (jars.lists) {
            plan.list(session.out(), session.progress());
            return;
        }
        Path folder = output.plan("profile");
        profile.graphs = true;
        Profiles profiles = profile.open(Effort.DEFAULT, session.progress()).orElseThrow();
        plan.announce(maxSeconds, session.progress());
        try (MachineLock _ = new MachineLock(session.progress())) {
            Run run = JarProfiles.run(side, profiles, session.environment());
            output.publish(session, run, folder, profile.withGraphs(side.logs));
            if (run.rows().isEmpty()) {
                Unavailable first = run.unavailable().getFirst();
                throw new Failure(first.impl() + " was not profiled: " + first.reason());
            }
        }
    }
}
