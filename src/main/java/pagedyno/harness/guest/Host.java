package pagedyno.harness.guest;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/**
 * Starts one fork of one benchmark, with the jar's own JMH. Its argument names a file with three objects: words of JMH's
 * command line, the fork's flags, and its parameters. The last two may hold spaces and commas, at which JMH would split.
 */
public final class Host {
    /** Starts the line that says why the fork failed. */
    public static final String CAUSE = "The root cause: ";

    private Host() {}

    @SuppressWarnings("unchecked") // JarFork wrote it.
    public static void main(String[] arguments) throws IOException, ClassNotFoundException, CommandLineOptionException {
        // SIGTERM lets the fork's shutdown hooks run.
        var _ = ProcessHandle.current()
                .parent()
                .map(driver -> driver.onExit()
                        .thenRun(() -> ProcessHandle.current().children().forEach(ProcessHandle::destroy)));
        Object[] order;
        try (ObjectInputStream in = new ObjectInputStream(Files.newInputStream(Path.of(arguments[0])))) {
            order = (Object[]) in.readObject();
        }
        ChainedOptionsBuilder options = new OptionsBuilder()
                .parent(new CommandLineOptions((String[]) order[0]))
                .addProfiler(TurnProfiler.class)
                .jvmArgsPrepend()
                .jvmArgs((String[]) order[1])
                .jvmArgsAppend();
        ((Map<String, String>) order[2]).forEach(options::param);
        try {
            new Runner(options.build()).run();
        } catch (RunnerException e) {
            System.out.println("\n" + CAUSE + describe(rootOf(e)));
            System.exit(1);
        }
    }

    /** JMH hands on what the benchmark threw as suppressed by its own exception. */
    private static Throwable rootOf(Throwable problem) {
        if (problem.getClass().getName().startsWith("org.openjdk.jmh.") && problem.getSuppressed().length > 0) {
            return rootOf(problem.getSuppressed()[0]);
        }
        return problem.getCause() == null ? problem : rootOf(problem.getCause());
    }

    private static String describe(Throwable root) {
        String message = root.getMessage() == null ? "" : ": " + root.getMessage();
        return root.getClass().getSimpleName()
                + message.lines().findFirst().orElse("")
                + Arrays.stream(root.getStackTrace())
                        .filter(frame -> !frame.getClassName().matches("(java|jdk|sun|org\\.openjdk\\.jmh)\\..*"))
                        .findFirst()
                        .map(frame -> " (" + frame.getFileName() + ":" + frame.getLineNumber() + ")")
                        .orElse("");
    }
}
