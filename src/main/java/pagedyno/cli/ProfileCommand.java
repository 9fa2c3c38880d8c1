package pagedyno.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import pagedyno.harness.Effort;
import pagedyno.harness.host.MachineLock;
import pagedyno.harness.jars.JarProfiles;
import pagedyno.harness.jars.JarRows;
import pagedyno.harness.jars.JmhJar;
import pagedyno.harness.profile.Profiles;
import pagedyno.harness.result.Lists;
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
    BenchmarkOption benchmarks = new BenchmarkOption();

    @Option(
            names = "--param",
            paramLabel = "NAME=V1,V2",
            description = "Set a @Param, or run with each of several values; repeatable.")
    List<String> params = new ArrayList<>();

    @Option(names = "--classpath", split = ":", paramLabel = "PATH", description = "What a thin jar needs.")
    List<Path> classpath = new ArrayList<>();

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
        Map<String, List<String>> values = RowOptions.parse(params);
        Path folder = output.plan("profile");
        profile.graphs = true;
        Profiles profiles = profile.open(Effort.DEFAULT, session.progress()).orElseThrow();
        List<Path> all = Lists.concat(List.of(jar), RowOptions.existing(classpath));
        JarRows rows =
                new JarRows(new JmhJar(jar, all, forks.with(List.of())), jar.toString(), benchmarks.patterns, values);
        JarRows.checkChoice(List.of(rows), values.keySet());
        try (MachineLock _ = new MachineLock(session.progress())) {
            output.publish(
                    session,
                    JarProfiles.run(rows, profiles, session.environment()),
                    folder,
                    profile.withGraphs(Map.of()));
        }
    }
}
