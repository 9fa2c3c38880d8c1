package pagedyno.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import org.xerial.snappy.SnappyError;
import pagedyno.bench.Suites;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.host.Progress;
import pagedyno.harness.host.TempFolders;
import pagedyno.harness.host.Watchdog;
import pagedyno.harness.result.Failure;
import pagedyno.harness.suite.Suite;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** Parses the command line, and turns every problem into one line and an exit status. */
@Command(
        name = "pagedyno",
        description = "Benchmarks for the hot loops of PostgreSQL's write path.",
        footer =
                "%nrun.sh also has `build`, `bundle` and `test`. Exit status: 0 done, 1 failed, 2 wrong usage, 3 slower or larger.")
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

        Jvms.endWithParent();
        System.exit(run(new Session(List.of(arguments), System.out, new Progress(System.err))));
    }

    static int run(Session session) {
        List<String> arguments = session.arguments();
        try {
            String first = arguments.isEmpty() ? "" : arguments.getFirst();
            int status = first.equals("jmh") || JmhCommand.takes(first)
                    ? JmhCommand.run(
                            arguments.subList(first.equals("jmh") ? 1 : 0, arguments.size()), session.progress())
                    : execute(session);
            return session.out().checkError()
                    ? report(session, new Failure("standard output: cannot write there"))
                    : status;
        } catch (Failure e) {
            return report(session, e);
        } catch (OutOfMemoryError e) {
            return report(session, new Failure("out of memory: " + e.getMessage()));
        } catch (LinkageError | SnappyError e) {
            return report(
                    session,
                    new Failure(TempFolders.problem().orElse("a library does not load: " + Failure.rootCause(e))));
        }
    }

    private static int execute(Session session) {
        CommandLine commands = new CommandLine(new Main());
        addAll(commands, session);
        commands.setExpandAtFiles(false)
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
        return commands.execute(session.arguments().toArray(String[]::new));
    }

    private static void addAll(CommandLine commands, Session session) {
        for (Suite suite : Suites.all()) {
            CommandLine command = new CommandLine(new SuiteCommand(session, suite));
            command.getCommandSpec()
                    .usageMessage()
                    .description(suite.catalogue().question());
            commands.addSubcommand(suite.catalogue().suite(), command);
        }
        commands.addSubcommand(new AllCommand(session))
                .addSubcommand(new JmhCommand())
                .addSubcommand(new ListCommand(session))
                .addSubcommand(new CompareCommand(session))
                .addSubcommand(new ProfileCommand(session))
                .addSubcommand(new ReportCommand(session))
                .addSubcommand(new WalCommand(session))
                .addSubcommand(LiveCommand.group(session));
    }

    private static int report(Session session, Exception problem) {
        if (problem instanceof Failure failure) {
            // Ctrl-C ends the forks too, and their failure is no news.
            if (!stopping) {
                session.progress().say(requireNonNull(failure.getMessage()));
                session.progress().quote(Watchdog.takeStack());
            }
            Watchdog.rest();
            return failure.exitStatus();
        }
        Optional<String> ofTempFolder = TempFolders.problem();
        if (ofTempFolder.isPresent()) {
            return report(session, new Failure(ofTempFolder.orElseThrow()));
        }
        StackTraceElement[] trace = problem.getStackTrace();
        boolean isBug = !(problem instanceof UncheckedIOException) && trace.length > 0;
        return report(session, new Failure(Failure.rootCause(problem) + (isBug ? " (in " + trace[0] + ")" : "")));
    }
}
