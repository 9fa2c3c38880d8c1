package pagedyno.harness.jars;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.guest.Declared;
import pagedyno.harness.guest.Declared.Phase;
import pagedyno.harness.guest.Host;
import pagedyno.harness.guest.Line;
import pagedyno.harness.guest.TurnProfiler;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.host.Watchdog;
import pagedyno.harness.jars.JarBenchmark.Slot;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.JmhJson.Score;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.WholeFiles;
import pagedyno.harness.turns.Mailbox;
import pagedyno.harness.turns.TurnSocket;

/** An ordinary fork of a JMH jar, which {@link Host} starts and {@link TurnProfiler} holds back. */
public final class JarFork implements Fork {
    /** A fixture or a single shot may take far longer than one of our own calls. */
    private static final long PATIENCE_SECONDS = 4L * Watchdog.LIMIT_SECONDS;

    /** A thread of a group may wait for one that has ended its iteration. JMH then interrupts it, by default after ten minutes. */
    private static final long GROUPS_GRACE_NANOS = MILLISECONDS.toNanos(500);

    private static final Duration FOR_SHUTDOWN_HOOKS = Duration.ofSeconds(10);
    private static final Set<JarFork> OPEN = ConcurrentHashMap.newKeySet();

    static {
        Jvms.beforeExit(() -> OPEN.parallelStream().forEach(JarFork::terminate));
    }

    private final JarBenchmark benchmark;
    private final Path scratch;
    private final TurnSocket socket;
    private final Process host;
    private final ForkLog log = new ForkLog();
    private final CompletableFuture<Void> logged;
    private volatile long deadline = Long.MAX_VALUE;
    private volatile boolean hung;
    private volatile @Nullable Link link;
    private @Nullable Slot begun;
    private long begunNanos;
    private boolean samples;
    private boolean hadATurn;
    private boolean ended;

    private record Link(Line line, ForkTimes times, List<String> jvmArguments) {}

    /** Only starts it, so that several can start at once. */
    public JarFork(JarBenchmark benchmark, List<String> flags, long turnNanos) {
        this.benchmark = benchmark;
        try {
            scratch = Files.createTempDirectory("fork-");
            socket = new TurnSocket();
            List<String> all = Lists.concat(
                    List.of(socket.flag(), "-Djava.io.tmpdir=" + scratch),
                    Jvms.QUIET_CRASH,
                    flags,
                    benchmark.jvmArguments());
            Path order = scratch.resolve(".order");
            Mailbox.write(order, new Object[] {
                options(turnNanos).toArray(String[]::new),
                all.toArray(String[]::new),
                new HashMap<>(benchmark.key().params())
            });
            host = benchmark
                    .jar()
                    .java(Host.class, order)
                    .redirectErrorStream(true)
                    .start();
            host.getOutputStream().close();
        } catch (IOException e) {
            throw Failure.of(Jvms.scratch(), e);
        }
        OPEN.add(this);
        logged = CompletableFuture.runAsync(
                () -> log.follow(host.getInputStream()), Thread.ofPlatform().daemon()::start);
        Thread.ofPlatform().daemon().start(this::watch);
    }

    /** JMH has read the first iteration's length, and whether it is the last, before our profiler sees it. */
    private List<String> options(long turnNanos) {
        Declared declared = benchmark.declared();
        Phase warmup = benchmark.warmup();
        Phase measurement = benchmark.measurement();
        List<String> words = new ArrayList<>(List.of("-f 1 -wf 0 -foe true -bm %s -wi %d -w %s -i %d -r %s"
                .formatted(
                        declared.mode().shortLabel(),
                        warmup.count(),
                        time(turnNanos > 0 ? turnNanos : warmup.nanos()),
                        measurement.count() + (turnNanos > 0 ? 1 : 0),
                        time(turnNanos > 0 ? turnNanos : measurement.nanos()))
                .split(" ")));
        if (declared.timeoutNanos() == 0 && !declared.methods().isEmpty() && !benchmark.isSingleShot()) {
            words.addAll(List.of("-to", time(Math.max(warmup.nanos(), measurement.nanos()) + GROUPS_GRACE_NANOS)));
        }
        words.addAll(List.of("-jvm", requireNonNullElse(declared.jvm(), Jvms.java())));
        words.add("^" + Pattern.quote(declared.name()) + "$");
        return words;
    }

    /** JMH reads the number as an {@code int}. */
    private static String time(long nanos) {
        return nanos <= Integer.MAX_VALUE ? nanos + "ns" : Math.ceilDiv(nanos, 1_000_000) + "ms";
    }

    private void watch() {
        while (host.isAlive() && !hung) {
            LockSupport.parkNanos(MILLISECONDS.toNanos(100));
            hung = System.nanoTime() > deadline;
        }
        socket.close();
        terminate();
    }

    private Link link() {
        if (link == null) {
            link = waitingFor(() -> {
                Line line = socket.accept();
                long pid = line.receive();
                List<String> flags = new ArrayList<>();
                for (long count = line.receive(); count > 0; count--) {
                    flags.add(line.in().readUTF());
                }
                return new Link(line, new ForkTimes(pid), Jvms.lasting(flags));
            });
        }
        return requireNonNull(link);
    }

    @Override
    public List<String> jvmArguments() {
        return link().jvmArguments;
    }

    /** From the next turn on to the last. */
    void startSampling() {
        samples = true;
    }

    @Override
    public void begin(Slot slot, long nanos, boolean isLast) {
        Link fork = link();
        fork.times.startTurn();
        long kind = isLast ? TurnProfiler.LAST : slot.isMeasured() ? TurnProfiler.MEASURED : TurnProfiler.WARMUP;
        begun = waitingFor(() -> {
            fork.line.send(kind, nanos, samples ? 1 : 0);
            return slot;
        });
        begunNanos = nanos;
        samples = false;
        ended = isLast;
    }

    @Override
    public Turn finish() {
        Line line = link().line;
        Slot slot = requireNonNull(begun);
        begun = null;
        return waitingFor(() -> {
            long wall = line.receive();
            long[] counts = {line.receive(), line.receive(), line.receive(), line.receive()};
            Map<String, Score> scores = new HashMap<>();
            for (long count = line.receive(); count > 0; count--) {
                scores.put(
                        line.in().readUTF(),
                        new Score(line.in().readDouble(), line.in().readUTF()));
            }
            Turn turn = new Turn(
                    slot,
                    wall,
                    counts[0],
                    counts[1],
                    counts[2],
                    counts[3],
                    scores,
                    link().times.endTurn(wall));
            hadATurn = true;
            return turn;
        });
    }

    private <T> T waitingFor(IOSupplier<T> step) {
        long patience = SECONDS.toNanos(PATIENCE_SECONDS) + benchmark.declared().timeoutNanos();
        deadline = System.nanoTime() + begunNanos + patience;
        try {
            return step.get();
        } catch (IOException itHasEnded) {
            ended = true;
            if (Jvms.isInterrupted()) {
                throw new Failure("interrupted");
            }
            await(logged, FOR_SHUTDOWN_HOOKS);
            String said = log.take();
            String cause = hung
                    ? "it hangs: no answer in " + Duration.ofNanos(patience).toSeconds() + " seconds"
                    : ForkLog.cause(said);
            throw new Broken(benchmark.jar().path() + ": " + cause, said, !hadATurn && !hung && ForkLog.threw(said));
        } finally {
            deadline = Long.MAX_VALUE;
        }
    }

    private static void await(CompletableFuture<?> event, Duration limit) {
        event.thenRun(() -> {})
                .completeOnTimeout(null, limit.toMillis(), MILLISECONDS)
                .join();
    }

    /** SIGTERM lets the fork's shutdown hooks run. Whatever the benchmark has left running then goes too. */
    private void terminate() {
        List<ProcessHandle> family = host.descendants().toList();
        host.children().forEach(ProcessHandle::destroy);
        await(host.onExit(), FOR_SHUTDOWN_HOOKS);
        family.forEach(ProcessHandle::destroyForcibly);
        host.destroyForcibly();
    }

    @Override
    public void close() {
        List<ProcessHandle> family = host.descendants().toList();
        try {
            if (begun != null) {
                var _ = finish();
            }
            if (hadATurn && !ended) {
                begin(new Slot(0, true, 0), MILLISECONDS.toNanos(1), true);
                var _ = finish();
            }
        } finally {
            // A thread that the benchmark has left would keep JMH waiting for half a minute.
            await(host.onExit(), Duration.ofSeconds(hadATurn ? 1 : 0));
            socket.close();
            terminate();
            family.forEach(ProcessHandle::destroyForcibly);
            if (link != null) {
                IOUtils.closeQuietly(requireNonNull(link).line.channel());
            }
            OPEN.remove(this);
            WholeFiles.deleteTree(scratch);
        }
    }
}
