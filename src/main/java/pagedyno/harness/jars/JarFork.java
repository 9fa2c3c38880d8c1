package pagedyno.harness.jars;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.guest.Line;
import pagedyno.harness.guest.TurnProfiler;
import pagedyno.harness.host.Cores;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.host.ProcessCpu;
import pagedyno.harness.host.Watchdog;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.WholeFiles;
import pagedyno.harness.turns.BatonSocket;
import pagedyno.harness.turns.Entrant;

/** One ordinary fork of one benchmark of a JMH jar, which does an iteration whenever it is told to. */
final class JarFork implements AutoCloseable {
    static final int TURN_MILLIS = 10;

    /** The first turn includes the set-up of the trial, and gets so many times the usual patience. */
    private static final int PATIENCE_AT_FIRST = 4;

    /** JMH's loop is called once a turn. At the usual threshold, C2 would take it only after six seconds. */
    private static final List<String> FLAGS =
            List.of("-XX:CompileCommand=quiet", "-XX:CompileCommand=CompileThresholdScaling,*::*_jmhStub,0.05");

    /**
     * All are nanoseconds but the first.
     *
     * @param measured the time that JMH counts, which leaves out the fixtures
     * @param cpu of the benchmark's threads and the collector, with the fixtures
     * @param ready that, and how long those threads waited for a core
     * @param outOfTurn CPU time of the benchmark's threads since the last turn
     */
    record Turn(
            long operations,
            long measured,
            long wall,
            long cpu,
            long ready,
            long collector,
            long outOfTurn,
            long compilers) {}

    final Entrant entrant;
    private final String name;
    private final Path log;
    private final BatonSocket socket;
    private final Process host;
    private final Set<ProcessHandle> family = ConcurrentHashMap.newKeySet();
    private volatile long deadline = Long.MAX_VALUE;
    private volatile boolean hung;
    private int patience = PATIENCE_AT_FIRST * Watchdog.LIMIT_SECONDS;
    private @Nullable Running running;

    private static final class Running {
        final Line line;
        final ProcessHandle process;
        final int threads;
        final ForkTimes times;
        ForkTimes.Reading last;

        Running(Line line) throws IOException {
            this.line = line;
            process = ProcessHandle.of(line.receive()).orElseThrow(EOFException::new);
            threads = (int) line.receive();
            times = new ForkTimes(process.pid());
            last = times.read();
        }
    }

    /** Only starts it, so that several can start at once. */
    JarFork(JmhJar jar, Entrant entrant, List<String> moreFlags) {
        this.entrant = entrant;
        name = jar.path() + ": " + entrant.key().op()
                + (entrant.key().params().isEmpty() ? "" : " " + entrant.key().params());
        try {
            Path scratch = Files.createTempDirectory("fork-");
            log = scratch.resolve("log");
            socket = new BatonSocket();
            host = jar.host(Lists.concat(
                            List.of("run", entrant.sample(), String.valueOf(TURN_MILLIS)),
                            entrant.key().params().entrySet().stream()
                                    .map(Object::toString)
                                    .toList(),
                            List.of("--", socket.flag(), "-Djava.io.tmpdir=" + scratch),
                            Jvms.QUIET_CRASH,
                            FLAGS,
                            moreFlags,
                            List.of("--"),
                            jar.jvmArguments()))
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
            host.getOutputStream().close();
        } catch (IOException e) {
            throw Failure.of(Jvms.scratch(), e);
        }
        Thread.ofPlatform().daemon().start(this::watch);
    }

    private void watch() {
        while (host.isAlive() && !hung) {
            LockSupport.parkNanos(100_000_000);
            hung = System.nanoTime() > deadline;
        }
        socket.close();
        kill();
    }

    private Running running() {
        if (running == null) {
            running = waitingFor(() -> new Running(socket.accept()));
            family.add(running.process);
        }
        return running;
    }

    int threads() {
        return running().threads;
    }

    /** Takes a command of {@link TurnProfiler}. */
    Turn turn(long command) {
        Running fork = running();
        ForkTimes.Reading before = fork.times.read();
        long start = System.nanoTime();
        long[] reply = waitingFor(() -> {
            fork.line.send(command);
            return new long[] {fork.line.receive(), fork.line.receive()};
        });
        long wall = System.nanoTime() - start;
        patience = Watchdog.LIMIT_SECONDS;
        ForkTimes.Reading now = fork.times.read();
        long collector = now.collector() - fork.last.collector();
        long cpu = now.benchmark() - before.benchmark() + collector;
        Turn turn = new Turn(
                reply[0],
                reply[1],
                wall,
                cpu,
                cpu + now.waiting() - before.waiting(),
                collector,
                before.benchmark() - fork.last.benchmark(),
                now.compilers() - fork.last.compilers());
        fork.last = now;
        return turn;
    }

    /** The workers get as many cores as they are. The compilers and the collector may use any. */
    void holdWorkers() {
        running().times.workers(entrant.sample()).forEach(worker -> Cores.hold(worker, threads()));
    }

    boolean compilerHasWork() {
        return running().times.compilerHasWork();
    }

    long childrenTicks() {
        running().process.descendants().forEach(family::add);
        return ProcessCpu.childrenTicks(running().process);
    }

    /** The flags that it has from its {@code @Fork} and from the user. */
    List<String> jvmArguments() {
        return Arrays.stream(running().process.info().arguments().orElse(new String[0]))
                .takeWhile(flag -> !flag.equals("-cp"))
                .filter(flag ->
                        !flag.matches("-D(pagedyno|java\\.io\\.tmpdir|compilerBlackholes).*|-XX:CompileCommandFile.*")
                                && !Jvms.QUIET_CRASH.contains(flag)
                                && !FLAGS.contains(flag))
                .toList();
    }

    /** Lets JMH tear the trial down, which may still throw. */
    void end() {
        var _ = turn(TurnProfiler.END);
        patience *= PATIENCE_AT_FIRST;
        var _ = turn(TurnProfiler.TURN);
    }

    private interface Step<T> {
        T take() throws IOException;
    }

    private <T> T waitingFor(Step<T> step) {
        deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(patience);
        try {
            return step.take();
        } catch (IOException ended) {
            throw new Failure(name + ": " + (hung ? "hangs: no answer in " + patience + " seconds" : cause()));
        } finally {
            deadline = Long.MAX_VALUE;
        }
    }

    private String cause() {
        host.onExit().completeOnTimeout(host, 5, TimeUnit.SECONDS).join();
        try {
            String said = new String(Files.readAllBytes(log), UTF_8);
            Matcher exit =
                    Pattern.compile("forked VM failed with exit code (\\d+)").matcher(said);
            int status = exit.find() ? Integer.parseInt(exit.group(1)) : 0;
            return status > 128
                    ? "crashed"
                    : JmhJar.complaint(
                                    said.replaceAll("(?m)^.*(org\\.openjdk\\.jmh\\.runner\\.|Forked VM failed).*$", ""))
                            .orElse("its JVM exited, with status " + status);
        } catch (IOException e) {
            return Failure.reason(e);
        }
    }

    private void kill() {
        Stream.concat(host.descendants(), family.stream().flatMap(ProcessHandle::descendants))
                .toList()
                .forEach(family::add);
        family.forEach(ProcessHandle::destroyForcibly);
        host.destroyForcibly();
    }

    /** Whatever the benchmark has left running goes too. */
    @Override
    public void close() {
        kill();
        socket.close();
        if (running != null) {
            IOUtils.closeQuietly(running.line.channel());
        }
        host.onExit().join();
        WholeFiles.deleteTree(requireNonNull(log.getParent()));
    }
}
