package pagedyno.harness.jars;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Mode;
import pagedyno.harness.guest.Declared;
import pagedyno.harness.guest.Declared.Phase;
import pagedyno.harness.guest.Host;
import pagedyno.harness.guest.Line;
import pagedyno.harness.guest.TurnProfiler;
import pagedyno.harness.guest.TurnProfiler.Report;
import pagedyno.harness.host.Fork;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.host.Mark;
import pagedyno.harness.jars.JarBenchmark.Slot;
import pagedyno.harness.profile.Profile;
import pagedyno.harness.profile.Sampler;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.WholeFiles;
import pagedyno.harness.turns.Mailbox;

/** An ordinary fork of a JMH jar, which {@link Host} starts and {@link TurnProfiler} holds back. */
public final class JmhFork implements JarFork {
    /** A fixture or a single shot may take far longer than one of our own calls. */
    private static final long HANG_SECONDS = 4L * Mark.LIMIT_SECONDS;

    /** A thread of a group may wait for one that has ended its iteration. JMH then interrupts it, by default after ten minutes. */
    private static final long GROUPS_GRACE_NANOS = MILLISECONDS.toNanos(500);

    private final JarBenchmark benchmark;
    private final Path scratch = Uncheck.get(() -> Files.createTempDirectory("fork-"));
    private final Fork fork;
    private @Nullable ForkTimes times;
    private @Nullable Slot begun;
    private boolean startsSampling;
    private boolean needsTearDown;

    /** Only starts it, so that several can start at once. */
    public JmhFork(JarBenchmark benchmark, List<String> flags, long turnNanos) {
        this.benchmark = benchmark;
        Declared declared = benchmark.declared();
        List<String> all =
                Lists.concat(List.of("-Djava.io.tmpdir=" + scratch), Jvms.QUIET_CRASH, flags, benchmark.jvmArguments());
        Host.Order order = new Host.Order(
                options(declared, turnNanos), all, benchmark.key().params());
        long longest =
                Math.max(declared.warmup().nanos(), declared.measurement().nanos());
        fork = benchmark
                .jar()
                .start(Host.class, order, HANG_SECONDS + NANOSECONDS.toSeconds(longest + declared.timeoutNanos()));
    }

    /** JMH has read the first iteration's length, and whether it is the last, before our profiler sees it. */
    private static List<String> options(Declared declared, long turnNanos) {
        Phase warmup = declared.warmup();
        Phase measurement = declared.measurement();
        String words = "-f 1 -wf 0 -foe true -bm " + declared.mode().shortLabel()
                + " -wi " + warmup.count() + " -w " + time(turnNanos > 0 ? turnNanos : warmup.nanos())
                + " -i " + (measurement.count() + (turnNanos > 0 ? 1 : 0))
                + " -r " + time(turnNanos > 0 ? turnNanos : measurement.nanos());
        if (declared.timeoutNanos() == 0 && !declared.methods().isEmpty() && declared.mode() != Mode.SingleShotTime) {
            words += " -to " + time(Math.max(warmup.nanos(), measurement.nanos()) + GROUPS_GRACE_NANOS);
        }
        String jvm = requireNonNullElse(declared.jvm(), Jvms.java());
        return Lists.concat(
                List.of(words.split(" ")), List.of("-jvm", jvm, "^" + Pattern.quote(declared.name()) + "$"));
    }

    /** JMH reads the number as an {@code int}. */
    private static String time(long nanos) {
        return nanos <= Integer.MAX_VALUE ? nanos + "ns" : Math.ceilDiv(nanos, 1_000_000) + "ms";
    }

    /** The first measured iterations, as many as the sampler needs. */
    static List<Slot> sampled(JarBenchmark benchmark) {
        long iterations = Math.ceilDiv(
                Sampler.TIME.toNanos(),
                Math.max(1, benchmark.declared().measurement().nanos()));
        return benchmark.slots(false).stream()
                .filter(Slot::isMeasured)
                .limit(iterations)
                .toList();
    }

    /** In a fork of its own, after the declared warm-up. */
    static Profile sample(JarBenchmark benchmark, Sampler sampler, Consumer<List<String>> itsFlags) {
        Mailbox mailbox = Mailbox.holding(sampler);
        List<String> flags = new ArrayList<>(Sampler.JVM_FLAGS);
        flags.add(Jvms.NATIVE_ACCESS);
        flags.add("-D" + TurnProfiler.SAMPLERS_JAR + "=" + Jvms.ownCode().toUri());
        flags.add("-D" + TurnProfiler.SAMPLERS_FILE + "=" + mailbox.file());
        List<Slot> sampled = sampled(benchmark);
        try (JmhFork fork = new JmhFork(benchmark, flags, 0)) {
            itsFlags.accept(fork.jvmArguments());
            for (Slot slot : benchmark.slots(false).subList(0, sampled.getLast().iteration() + 1)) {
                fork.startsSampling = slot.equals(sampled.getFirst());
                // JMH has decided beforehand whether its very first iteration is the last.
                boolean mayEnd = slot.iteration() > 0
                        || benchmark.declared().measurement().count() == 1;
                fork.begin(slot, slot.endNanos(), mayEnd && slot.equals(sampled.getLast()));
                var _ = fork.finish();
            }
            fork.startsSampling = false;
        }
        return (Profile) mailbox.read();
    }

    @Override
    public List<String> jvmArguments() {
        Line.Greeting greeting = benchmark.jar().await(fork, fork::greeting);
        times = new ForkTimes(greeting.pid());
        return Jvms.lasting(greeting.jvmArguments());
    }

    @Override
    public void begin(Slot slot, long nanos, boolean isLast) {

        requireNonNull(times).startTurn();
        fork.send(new TurnProfiler.Order(slot.isMeasured(), isLast, nanos, startsSampling));
        begun = slot;
        needsTearDown = !isLast;
    }

    @Override
    public Turn finish() {
        Slot slot = requireNonNull(begun);
        begun = null;
        Report report = benchmark.jar().await(fork, fork::receive);
        return new Turn(slot, report, requireNonNull(times).endTurn(report.wall()));
    }

    @Override
    public void close() {
        try (fork) {
            if (begun != null) {
                var _ = finish();
            }
            if (needsTearDown && !fork.isBroken()) {
                begin(new Slot(0, true, 0), MILLISECONDS.toNanos(1), true);
                var _ = finish();
            }
        } finally {
            WholeFiles.deleteTree(scratch);
        }
    }
}
