package pagedyno.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.List;
import pagedyno.bench.Jvms;
import pagedyno.bench.Progress;
import pagedyno.bench.Suite;
import pagedyno.bench.Suites;
import pagedyno.result.Estimate;
import pagedyno.result.Failure;
import pagedyno.result.Json;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** Parses the command line, and turns every problem into one line and an exit status. */
@Command(
        name = "pagedyno",
        description = "Benchmarks for the hot loops of PostgreSQL's write path.",
        footer = "%nrun.sh also has `build` and `test`. Exit status: 0 done, 1 failed, 2 wrong usage, 3 slower.")
public final class Main {
    private static volatile boolean stopping;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    public static void main(String[] arguments) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            stopping = true;
            Jvms.cleanUp();
        }));
        // Jackson takes a third of a second to load, for which the other core has time now.
        Thread.ofPlatform().daemon().start(() -> Json.fields(new Estimate(0, 0, 0)));
        // Were the launcher killed outright, nobody else would end this JVM.
        var _ = ProcessHandle.current()
                .parent()
                .map(launcher -> launcher.onExit().thenRun(() -> System.exit(1)));
        System.exit(run(new Session(List.of(arguments), System.out, new Progress(System.err))));
    }

    static int run(Session session) {
        CommandLine commands = new CommandLine(new Main());
        for (Suite suite : Suites.ALL) {
            CommandLine command = new CommandLine(new SuiteCommand(session, suite));
            command.getCommandSpec()
                    .usageMessage()
                    .description(suite.catalogue().question());
            commands.addSubcommand(suite.catalogue().suite(), command);
        }
        commands.addSubcommand(new AllCommand(session))
                .addSubcommand(new ListCommand(session))
                .addSubcommand(new CompareCommand(session))
                .addSubcommand(new ReportCommand(session))
                .addSubcommand(new WalCommand(session))
                .addSubcommand(LiveCommand.group(session))
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setUsageHelpWidth(100)
                .setOut(new PrintWriter(session.out(), true, UTF_8))
                .setParameterExceptionHandler(
                        (e, _) -> report(session, Failure.usage(e.getMessage() + " (see --help)")))
                .setExecutionExceptionHandler((e, _, _) -> report(session, e));
        if (session.arguments().isEmpty()) {
            commands.usage(System.err);
            return 2;
        }
        try {
            return commands.execute(session.arguments().toArray(String[]::new));
        } catch (OutOfMemoryError e) {
            return report(session, new Failure("out of memory: " + e.getMessage()));
        }
    }

    private static int report(Session session, Exception problem) {
        if (problem instanceof Failure failure) {
            // Ctrl-C ends the forks too, and their failure is no news.
            if (!stopping) {
                session.progress().say(requireNonNull(failure.getMessage()));
            }
            return failure.exitStatus();
        }
        StackTraceElement[] trace = problem.getStackTrace();
        boolean isBug = !(problem instanceof UncheckedIOException) && trace.length > 0;
        return report(session, new Failure(Failure.rootCause(problem) + (isBug ? " (in " + trace[0] + ")" : "")));
    }
}
