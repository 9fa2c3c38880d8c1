package pagedyno.harness.turns;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.io.Serializable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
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
import pagedyno.harness.result.Lists;

/** Does a task in a JMH fork, as its single shot. The task and its answer pass through a file. */
@State(Scope.Benchmark)
public class Forks {
    @Param("")
    public String mailbox;

    /** Its answer must be serializable too. */
    public interface Task<T> extends Serializable {
        T answer();
    }

    /** Threads that the measured code has left would keep the fork alive, so it is halted this long after its answer. */
    private static final Duration GRACE = Duration.ofMillis(300);

    static {
        // Forks that take turns run at once, and MachineLock keeps other runs out.
        System.setProperty("jmh.ignoreLock", "true");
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
        Jvms.cleanUp();
        CompletableFuture.delayedExecutor(GRACE.toMillis(), TimeUnit.MILLISECONDS, Runnable::run)
                .execute(() -> Runtime.getRuntime().halt(0));
    }

    /** C that hangs while it works on the heap stops the fork's own watchdog too, so such a fork is watched from here. */
    public static <T> T call(Task<T> task, List<String> flags, boolean mayHangInC) {
        Path mailbox = Mailbox.holding(task);
        Path mark = Path.of(mailbox + ".mark");
        try {
            return mayHangInC ? Watchdog.watch(() -> fork(mailbox, mark, flags), mark) : fork(mailbox, mark, flags);
        } finally {
            Stream.of(mailbox, mark).forEach(file -> file.toFile().delete());
        }
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The task wrote it.
    private static <T> T fork(Path mailbox, Path mark, List<String> flags) {
        RunnerException ended = null;
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        try {
            new Runner(
                            new OptionsBuilder()
                                    .include(Pattern.quote(Forks.class.getName()))
                                    .param("mailbox", mailbox.toString())
                                    .forks(1)
                                    .jvmArgs(Lists.concat(
                                                    Jvms.properties(),
                                                    Jvms.QUIET_CRASH,
                                                    flags,
                                                    List.of("-D" + Watchdog.MARK_FILE + "=" + mark))
                                            .toArray(String[]::new))
                                    .timeout(TimeValue.days(1))
                                    .shouldFailOnError(true)
                                    .build(),
                            OutputFormatFactory.createFormatInstance(
                                    new PrintStream(log, true, UTF_8), VerboseMode.NORMAL))
                    .run();
        } catch (RunnerException e) {
            ended = e;
        }
        Object reply = Mailbox.read(mailbox);
        if (reply instanceof Task && log.toString(UTF_8).contains("failed with exit code 137")) {
            throw new Failure("a fork was killed, as the kernel does when memory runs out");
        }
        if (reply instanceof Task) {
            throw new Failure(Watchdog.crashAt(mark).orElse("a fork failed: " + complaint(log.toString(UTF_8), ended)));
        }
        if (reply instanceof Problem problem) {
            throw new Failure(problem.cause);
        }
        return (T) reply;
    }

    /** The JVM's first words after JMH's heading, such as those on a flag that it does not know. */
    private static String complaint(String log, @Nullable RunnerException problem) {
        return log.lines()
                .filter(line -> !line.isBlank()
                        && !line.matches("(#|WARNING|Picked up|NOTE|Iteration|<|\\d+ compiler directives).*"))
                .limit(2)
                .reduce((first, second) -> first + " " + second)
                .orElse(problem == null ? "it exited" : Failure.rootCause(problem));
    }
}
