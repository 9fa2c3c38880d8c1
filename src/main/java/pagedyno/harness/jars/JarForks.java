package pagedyno.harness.jars;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import pagedyno.harness.guest.TurnProfiler;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.host.Together;
import pagedyno.harness.profile.Profile;
import pagedyno.harness.profile.Sampler;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.NumberText;
import pagedyno.harness.turns.Entrant;
import pagedyno.harness.turns.Mailbox;
import pagedyno.harness.turns.Reply;
import pagedyno.harness.turns.Stopwatch;

/**
 * Times the benchmarks of JMH jars. Each side of a row has a fork, and the forks take turns on the same cores.
 *
 * @param bySide the jar of each entrant's side
 */
public record JarForks(Map<String, JmhJar> bySide) implements Stopwatch {
    private static final int TURNS = 40;
    private static final int FEWEST_TURNS = 8;
    private static final long MEASURING_NANOS = 4_000_000_000L;

    /** With a JVM's usual thresholds, C2 has taken a method after so many calls. A slower one is warm after this time. */
    private static final long WARM_CALLS = 20_000;

    private static final long WARM_NANOS = 2_000_000_000;

    /** The JIT is quiet while it uses less than this share of the time of so many turns. */
    private static final double QUIET = 0.06;

    private static final int STRETCH = 15;
    private static final int FEWEST_WARM_TURNS = 3 * STRETCH;
    private static final long PATIENCE_NANOS = 20_000_000_000L;

    @Override
    public List<List<Entrant>> heats(Collection<Entrant> entrants, Consumer<String> notes) {
        return Lists.grouped(entrants, Entrant::contest);
    }

    private JarFork start(Entrant entrant, List<String> flags) {
        return new JarFork(requireNonNull(bySide.get(entrant.side())), entrant, flags);
    }

    @Override
    public List<Reply> run(List<Entrant> heat) {
        List<JarFork> forks = new ArrayList<>();
        try {
            heat.forEach(entrant -> forks.add(start(entrant, List.of())));
            return time(forks);
        } catch (Refusal refusal) {
            return heat.stream()
                    .map(one -> new Reply(Map.of(one, TurnLog.refused(refusal.reason())), null, List.of()))
                    .toList();
        } finally {
            forks.forEach(JarFork::close);
        }
    }

    /** Turns cannot measure a benchmark truly. */
    public static final class Refusal extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Refusal(String reason) {
            super(reason);
        }

        public String reason() {
            return requireNonNull(getMessage());
        }
    }

    static void refuse(Optional<String> problem) {
        problem.ifPresent(reason -> {
            throw new Refusal(reason);
        });
    }

    private static List<Reply> time(List<JarFork> forks) {
        // A fork's compilers work during the others' turns too, which are not timed yet.
        List<Boolean> settled = new Together<>(
                        forks.stream()
                                .<Supplier<Boolean>>map(fork -> () -> warm(fork))
                                .toList(),
                        () -> {})
                .await();
        if (forks.stream().map(JarFork::threads).distinct().count() > 1) {
            throw new Refusal("the sides run it on different numbers of threads");
        }
        forks.forEach(JarFork::holdWorkers);
        long children = forks.stream().mapToLong(JarFork::childrenTicks).sum();
        Map<JarFork, TurnLog> logs = new LinkedHashMap<>();
        forks.forEach(fork -> logs.put(fork, new TurnLog(fork.threads())));
        forks.forEach(fork -> fork.turn(TurnProfiler.TURN));
        List<JarFork> order = new ArrayList<>(forks);
        long end = System.nanoTime() + MEASURING_NANOS;
        for (int done = 0; done < TURNS && (done < FEWEST_TURNS || System.nanoTime() < end); done++) {
            Collections.shuffle(order);
            order.forEach(fork -> requireNonNull(logs.get(fork)).add(fork.turn(TurnProfiler.TURN)));
        }
        if (forks.stream().mapToLong(JarFork::childrenTicks).sum() > children) {
            throw new Refusal("some of the work was done in another process");
        }
        logs.values().forEach(log -> refuse(log.problem()));
        double usualDrift =
                logs.values().stream().mapToDouble(TurnLog::drift).average().orElseThrow();
        List<Reply> replies = new ArrayList<>();
        logs.forEach((fork, log) -> replies.add(new Reply(
                Map.of(fork.entrant, log.timing(usualDrift, !settled.get(forks.indexOf(fork)))),
                null,
                fork.jvmArguments())));
        forks.forEach(JarFork::end);
        return replies;
    }

    /** Returns whether its JIT went quiet. */
    private static boolean warm(JarFork fork) {
        int cores = Runtime.getRuntime().availableProcessors();
        if (fork.threads() > cores) {
            throw new Refusal(
                    "it has " + fork.threads() + " threads, and this machine " + NumberText.count(cores, "core"));
        }
        var _ = fork.turn(TurnProfiler.TURN);
        TurnLog all = new TurnLog(fork.threads());
        while (all.sum(JarFork.Turn::compilers) < PATIENCE_NANOS) {
            TurnLog stretch = new TurnLog(fork.threads());
            while (stretch.size() < STRETCH && stretch.sum(JarFork.Turn::wall) < WARM_NANOS / 4.0) {
                JarFork.Turn turn = fork.turn(TurnProfiler.TURN);
                stretch.add(turn);
                all.add(turn);
            }
            boolean calledEnough = (all.size() >= FEWEST_WARM_TURNS && all.sum(JarFork.Turn::operations) >= WARM_CALLS)
                    || all.sum(JarFork.Turn::measured) >= WARM_NANOS
                    || all.sum(JarFork.Turn::wall) >= 5 * WARM_NANOS;
            if (calledEnough
                    && stretch.sum(JarFork.Turn::compilers) < QUIET * stretch.sum(JarFork.Turn::wall)
                    && !fork.compilerHasWork()) {
                refuse(stretch.problem()
                        .filter(_ -> all.sum(JarFork.Turn::wall) >= WARM_NANOS
                                && all.problem().isPresent()));
                return true;
            }
        }
        return false;
    }

    @Override
    public Profile sample(Entrant entrant, Sampler sampler) {
        Path mailbox = Mailbox.holding(sampler);
        List<String> values =
                List.of(Jvms.ownCode().toUri().toString(), GuestSampler.class.getName(), mailbox.toString());
        List<String> flags = new ArrayList<>(Sampler.JVM_FLAGS);
        flags.add(Jvms.NATIVE_ACCESS);
        IntStream.range(0, values.size())
                .forEach(i -> flags.add("-D" + TurnProfiler.SAMPLER.get(i) + "=" + values.get(i)));
        try (JarFork fork = start(entrant, flags)) {
            var _ = warm(fork);
            TurnLog log = new TurnLog(fork.threads());
            log.add(fork.turn(TurnProfiler.START_SAMPLING));
            while (log.sum(JarFork.Turn::measured) < Sampler.TIME.toNanos()
                    && log.sum(JarFork.Turn::wall) < PATIENCE_NANOS) {
                log.add(fork.turn(TurnProfiler.TURN));
            }
            var _ = fork.turn(TurnProfiler.STOP_SAMPLING);
            fork.end();
            return (Profile) Mailbox.read(mailbox);
        }
    }
}
