package pagedyno.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.openjdk.jmh.runner.NoBenchmarksException;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import pagedyno.harness.guest.Host;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.host.MachineLock;
import pagedyno.harness.host.Mark;
import pagedyno.harness.host.Progress;
import pagedyno.harness.host.Watchdog;
import pagedyno.harness.profile.Profiles;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Lists;
import pagedyno.harness.suite.row.CpuProfiler;
import picocli.CommandLine.Command;

/** Hands its arguments to JMH's own command line, with the flags that forks need. */
@Command(name = "jmh", description = "JMH's own command line, on the benchmark classes: jmh -l, jmh -h.")
final class JmhCommand {
    /** Whether a first argument is for JMH: one of its options, or a pattern of benchmarks. */
    static boolean takes(String first) {
        return first.matches("-[^-].*|[^-]*[A-Z.*].*") && !first.equals("-h");
    }

    static int run(List<String> arguments, Progress progress) {
        // MachineLock keeps other runs out.
        System.setProperty("jmh.ignoreLock", "true");
        try {
            CommandLineOptions given = new CommandLineOptions(withOurProfilers(arguments));
            ChainedOptionsBuilder options = new OptionsBuilder()
                    .parent(given)
                    .shouldFailOnError(given.shouldFailOnError().orElse(true));
            List<String> users = Stream.of(given.getJvmArgs(), given.getJvmArgsPrepend(), given.getJvmArgsAppend())
                    .flatMap(flags -> flags.orElse(List.of()).stream())
                    .toList();
            List<String> ours = Lists.concat(
                    Jvms.properties(), Jvms.QUIET_CRASH, Jvms.ACCESS, Jvms.memory(users, "-XX:+UseG1GC", "-Xms1g"));
            ours.add("-Xss" + Watchdog.STACK_BYTES);
            ours.addAll(given.getJvmArgs().orElse(List.of()));
            Runner runner =
                    new Runner(options.jvmArgs(ours.toArray(String[]::new)).build());
            if (given.shouldHelp()) {
                given.showHelp();
            } else if (given.shouldList()) {
                runner.list();
            } else if (given.shouldListWithParams()) {
                runner.listWithParams(given);
            } else if (given.shouldListProfilers()) {
                given.listProfilers();
            } else if (given.shouldListResultFormats()) {
                given.listResultFormats();
            } else {
                try (MachineLock _ = new MachineLock(progress)) {
                    runner.run();
                }
            }
            return 0;
        } catch (CommandLineOptionException e) {
            throw Failure.usage("jmh: " + e.getMessage());
        } catch (NoBenchmarksException e) {
            throw Failure.usage("no benchmark matches; `jmh -l` lists them");
        } catch (RunnerException | IOException e) {
            throw new Failure(new Mark(Jvms.scratch()).blame("it crashed").orElse(Failure.rootCause(Host.rootOf(e))));
        }
    }

    /** JMH knows a profiler that is not its own by class, and async-profiler only by its library's path. */
    private static String[] withOurProfilers(List<String> arguments) {
        List<String> words = new ArrayList<>();
        for (String word : arguments.stream()
                .flatMap(one ->
                        Arrays.stream(one.matches("(-prof|--classpath)=.*") ? one.split("=", 2) : new String[] {one}))
                .toList()) {
            String before = words.isEmpty() ? "" : words.getLast();
            if (before.equals("--classpath")) {
                words.removeLast();
            } else if (before.equals("-prof") && word.equals("cpu")) {
                words.add(CpuProfiler.class.getName());
            } else if (before.equals("-prof") && word.matches("async(:.*)?") && !word.contains("libPath=")) {
                // The default, cpu, changes its engine silently where there are no perf events.
                words.add(word + (word.contains(":") ? ";" : ":") + (word.contains("event=") ? "" : "event=itimer;")
                        + "libPath=" + Profiles.unpackLibrary());
            } else {
                words.add(word);
            }
        }
        return words.toArray(String[]::new);
    }
}
