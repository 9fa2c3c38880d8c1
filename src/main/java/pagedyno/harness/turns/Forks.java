package pagedyno.harness.turns;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.host.Watchdog;
import pagedyno.harness.result.Failure;

/** Does a task in a JMH fork, as its single shot. The task and its answer pass through a file. */
@State(Scope.Benchmark)
public class Forks {
    @Param("")
    public String mailbox;

    /** Its answer must be serializable too. */
    public interface Task<T> extends Serializable {
        T answer();
    }

    private record Problem(String cause) implements Serializable {}

    @Benchmark
    @BenchmarkMode(Mode.SingleShotTime)
    public void work() {
        if (mailbox.isEmpty()) {
            return;
        }
        Jvms.endWithParent();
        Object reply;
        try {
            reply = Watchdog.watch(() -> ((Task<?>) Mailbox.read(Path.of(mailbox))).answer());
        } catch (RuntimeException | LinkageError | VirtualMachineError e) {
            reply = new Problem(Failure.rootCause(e));
        }
        Mailbox.write(Path.of(mailbox), reply);
    }

    /** C that hangs while it works on the heap stops the fork's own watchdog too, so such a fork is watched from here. */
    public static <T> T call(Task<T> task, List<String> flags, boolean mayHangInC) {
        return mayHangInC ? Watchdog.watch(() -> fork(task, flags)) : fork(task, flags);
    }

    @SuppressWarnings("unchecked") // The task wrote it.
    private static <T> T fork(Task<T> task, List<String> flags) {
        Path mailbox = Mailbox.holding(task);
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        try {
            new Runner(
                            new OptionsBuilder()
                                    .include(Pattern.quote(Forks.class.getName()))
                                    .param("mailbox", mailbox.toString())
                                    .forks(1)
                                    .jvmArgs(Stream.of(Jvms.properties(), Jvms.QUIET_CRASH, flags)
                                            .flatMap(List::stream)
                                            .toArray(String[]::new))
                                    .timeout(TimeValue.days(1))
                                    .shouldFailOnError(true)
                                    .build(),
                            OutputFormatFactory.createFormatInstance(
                                    new PrintStream(log, true, UTF_8), VerboseMode.NORMAL))
                    .run();
        } catch (RunnerException e) {
            throw new Failure(Watchdog.crashIn(Jvms.scratch())
                    .orElseGet(() -> "a fork failed: " + complaint(log.toString(UTF_8), e)));
        }
        Object reply = Mailbox.read(mailbox);
        var _ = mailbox.toFile().delete();
        if (reply instanceof Problem problem) {
            throw new Failure(problem.cause);
        }
        return (T) reply;
    }

    /** The JVM's first words after JMH's heading, such as those on a flag that it does not know. */
    private static String complaint(String log, RunnerException problem) {
        return log.lines()
                .filter(line -> !line.isBlank()
                        && !line.matches("(#|WARNING|Picked up|NOTE|Iteration|<|\\d+ compiler directives).*"))
                .limit(2)
                .reduce((first, second) -> first + " " + second)
                .orElse(Failure.rootCause(problem));
    }
}
