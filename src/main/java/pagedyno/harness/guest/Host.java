package pagedyno.harness.guest;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** Starts one fork of one benchmark, with the jar's own JMH. */
public final class Host {
    /** Starts the line that says why the fork failed. */
    public static final String CAUSE = "The root cause: ";

    /** Words of JMH's command line. The fork's flags and parameters come apart, since JMH would split them at spaces and commas. */
    @SuppressWarnings("serial") // The collections are the JDK's, which are serializable.
    public record Order(List<String> words, List<String> jvmArguments, Map<String, String> params)
            implements Serializable {}

    private Host() {}

    public static void main(String[] arguments) throws IOException, CommandLineOptionException {
        // SIGTERM lets the fork's shutdown hooks run.
        var _ = ProcessHandle.current()
                .parent()
                .map(parent -> parent.onExit()
                        .thenRun(() -> ProcessHandle.current().children().forEach(ProcessHandle::destroy)));
        Order order = (Order) Line.order();
        ChainedOptionsBuilder options = new OptionsBuilder()
                .parent(new CommandLineOptions(order.words.toArray(String[]::new)))
                .addProfiler(TurnProfiler.class)
                .jvmArgsPrepend()
                .jvmArgs(order.jvmArguments.toArray(String[]::new))
                .jvmArgsAppend();
        order.params.forEach(options::param);
        try {
            new Runner(options.build()).run();
        } catch (RunnerException e) {
            System.out.println("\n" + CAUSE + describe(rootOf(e)));
        }
        System.exit(0);
    }

    /** JMH hands on what the benchmark threw as suppressed by its own exception. */
    public static Throwable rootOf(Throwable problem) {
        if (problem.getClass().getName().startsWith("org.openjdk.jmh.") && problem.getSuppressed().length > 0) {
            return rootOf(problem.getSuppressed()[0]);
        }
        return problem.getCause() == null ? problem : rootOf(problem.getCause());
    }

    private static String describe(Throwable root) {
        String message = root.getMessage() == null ? "" : ": " + root.getMessage();
        String words =
                root.getClass().getSimpleName() + message.lines().findFirst().orElse("");
        for (StackTraceElement frame : root.getStackTrace()) {
            if (!frame.getClassName().matches("(java|jdk|sun|org\\.openjdk\\.jmh)\\..*")) {
                return words + " (" + frame.getFileName() + ":" + frame.getLineNumber() + ")";
            }
        }
        return words;
    }
}
