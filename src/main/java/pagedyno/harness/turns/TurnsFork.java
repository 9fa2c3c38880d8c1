package pagedyno.harness.turns;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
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
import pagedyno.harness.MeasuredCode;
import pagedyno.harness.Suite;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.host.Watchdog;
import pagedyno.harness.profile.Profile;
import pagedyno.harness.profile.Sampler;
import pagedyno.harness.result.Failure;

/** One JMH fork, whose single shot is the turns of all its rows. The order and the reply pass through a file. */
@State(Scope.Benchmark)
public class TurnsFork {
    @Param("")
    public String mailbox;

    /** With a sampler, the fork profiles its one row in place of timing it. */
    record Order(
            Class<? extends Suite> suite,
            List<Entrant> entrants,
            int millisEachRow,
            boolean byKind,
            @Nullable Sampler sampler)
            implements Serializable {}

    record Reply(
            Map<Entrant, Timing> timings,
            @Nullable Profile profile,
            List<String> jvmArguments,
            @Nullable String problem)
            implements Serializable {}

    @Benchmark
    @BenchmarkMode(Mode.SingleShotTime)
    public void takeTurns() {
        if (mailbox.isEmpty()) {
            return;
        }
        Jvms.endWithParent();
        Reply reply;
        try {
            reply = Watchdog.watch(() -> answer((Order) Mailbox.read(Path.of(mailbox))));
        } catch (RuntimeException | LinkageError | VirtualMachineError e) {
            reply = new Reply(Map.of(), null, List.of(), Failure.rootCause(e));
        }
        Mailbox.write(Path.of(mailbox), reply);
    }

    static Reply answer(Order order) {
        if (order.sampler != null) {
            return new Reply(Map.of(), order.sampler.sample(() -> settled(order)::runFor), Jvms.ownArguments(), null);
        }
        return new Reply(settled(order).time(order.byKind), null, Jvms.ownArguments(), null);
    }

    private static PairedTurns settled(Order order) {
        Suite suite = MeasuredCode.AS_LOADED.make(Suite.class, order.suite);
        PairedTurns turns =
                new PairedTurns(OpenRow.openAll(suite, order.entrants), order.millisEachRow, new JvmClock());
        turns.settle();
        return turns;
    }

    /** C that hangs while it works on the heap stops the fork's own watchdog too. */
    static Reply start(Order order) {
        return order.entrants.stream().anyMatch(Entrant::mayCrash) ? Watchdog.watch(() -> fork(order)) : fork(order);
    }

    private static Reply fork(Order order) {
        List<String> arguments = new ArrayList<>(Jvms.properties());
        arguments.addAll(Jvms.QUIET_CRASH);
        arguments.addAll(JitSettings.flags());
        arguments.addAll(order.sampler == null ? List.of() : Sampler.JVM_FLAGS);
        arguments.addAll(Jvms.forkArguments(
                order.entrants.getFirst().jvmArguments(),
                order.entrants.stream().mapToLong(Rounds::bytes).sum()));
        Path mailbox = Mailbox.holding(order);
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        try {
            new Runner(
                            new OptionsBuilder()
                                    .include(Pattern.quote(TurnsFork.class.getName()))
                                    .param("mailbox", mailbox.toString())
                                    .forks(1)
                                    .jvmArgs(arguments.toArray(String[]::new))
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
        Reply reply = (Reply) Mailbox.read(mailbox);
        var _ = mailbox.toFile().delete();
        if (reply.problem != null) {
            throw new Failure(reply.problem);
        }
        return reply;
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
