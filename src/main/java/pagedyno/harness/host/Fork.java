package pagedyno.harness.host;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.lang3.SerializationUtils;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.guest.Line;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Lists;

/**
 * The one launcher: it starts a JVM with an order, talks to it over a {@link Line}, and ends it. Where that JVM fails,
 * crashes or hangs, it says why. A JMH jar's JVM starts another, and that one answers.
 */
public final class Fork implements AutoCloseable {
    private static final Duration FOR_SHUTDOWN_HOOKS = Duration.ofSeconds(10);
    private static final Set<Fork> OPEN = ConcurrentHashMap.newKeySet();

    static {
        Jvms.beforeExit(() -> OPEN.parallelStream().forEach(Fork::terminate));
    }

    /** A fork ended without an answer. */
    public static final class Broken extends Failure {
        private static final long serialVersionUID = 1L;

        /** The end of what it printed. */
        public final String log;

        /** Whether a benchmark threw before the fork's first answer. */
        public final boolean threwAtFirst;

        public Broken(String cause, String log, boolean threwAtFirst) {
            super(cause);
            this.log = log;
            this.threwAtFirst = threwAtFirst;
        }
    }

    /** Our own forks set it. For any other, its parent does while it waits. */
    public final Mark mark;

    private final Path folder;
    private final ServerSocketChannel socket;
    private final Process process;
    private final ForkLog log;
    private volatile Optional<String> hang = Optional.empty();
    private volatile @Nullable Link link;
    private boolean hasAnswered;
    private boolean isBroken;

    private record Link(SocketChannel channel, Line line, Line.Greeting greeting) {}

    /** Returns at once, so that several can start side by side. The fork hangs if its mark stays for so many seconds. */
    public Fork(List<String> flags, String classpath, Class<?> main, Serializable order, long hangSeconds) {
        try {
            // The path of a socket must be short.
            folder = TempFolders.create(TempFolders.plainlyNamed(Jvms.scratch()), "pagedyno-fork-");
            mark = new Mark(folder);
            socket = ServerSocketChannel.open(StandardProtocolFamily.UNIX)
                    .bind(UnixDomainSocketAddress.of(folder.resolve(Line.SOCKET)));
            ProcessBuilder builder = new ProcessBuilder(
                    Lists.concat(List.of(Jvms.java()), flags, List.of("-cp", classpath, main.getName())));
            builder.environment().put(Line.FOLDER, folder.toString());
            process = builder.redirectErrorStream(true).start();
        } catch (IOException e) {
            throw Failure.of(Jvms.scratch(), e);
        }
        OPEN.add(this);
        log = new ForkLog(process);
        Thread.ofPlatform().daemon().start(() -> {
            hang = mark.awaitHang(process.onExit(), hangSeconds);
            terminate();
        });
        try (OutputStream input = process.getOutputStream()) {
            input.write(SerializationUtils.serialize(order));
        } catch (IOException itHasEnded) {
            // Whoever waits for it learns why.
        }
    }

    /** Waits until it has started. */
    public Line.Greeting greeting() {
        if (link == null) {
            link = orBroken(() -> {
                SocketChannel channel = socket.accept();
                Line line = new Line(channel);
                return new Link(channel, line, (Line.Greeting) line.receive());
            });
        }
        return requireNonNull(link).greeting;
    }

    private Line line() {
        var _ = greeting();
        return requireNonNull(link).line;
    }

    public void send(Object message) {
        try {
            line().send(message);
        } catch (IOException itHasEnded) {
            // Whoever waits for its answer learns why.
        }
    }

    /** Throws a {@link Failure} that the fork sends in place of its answer. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The caller knows what it asked for.
    public <T> T receive() {
        Object answer = orBroken(line()::receive);
        hasAnswered = true;
        if (answer instanceof Failure failure) {
            throw failure;
        }
        return (T) answer;
    }

    public boolean isBroken() {
        return isBroken;
    }

    private <T> T orBroken(IOSupplier<T> step) {
        try {
            return step.get();
        } catch (IOException itHasEnded) {
            isBroken = true;
            if (Jvms.isInterrupted()) {
                throw new Failure("interrupted");
            }
            String said = log.await(FOR_SHUTDOWN_HOOKS);
            String cause = ForkLog.cause(said, process.isAlive() ? 0 : process.exitValue());
            String message = hang.or(() -> mark.blame(cause)).orElse("a fork failed: " + cause);
            throw new Broken(
                    message,
                    said,
                    !hasAnswered && hang.isEmpty() && ForkLog.thrown(said).isPresent());
        }
    }

    /** SIGTERM lets its shutdown hooks run. Whatever it has left running then goes too. */
    private void terminate() {
        List<ProcessHandle> family = process.descendants().toList();
        IOUtils.closeQuietly(socket);
        if (link != null) {
            long pid = requireNonNull(link).greeting.pid();
            Lists.concat(family, List.of(process.toHandle())).stream()
                    .filter(one -> one.pid() == pid)
                    .forEach(ProcessHandle::destroy);
            var _ = Exec.await(process.onExit(), FOR_SHUTDOWN_HOOKS);
        }
        family.forEach(ProcessHandle::destroyForcibly);
        process.toHandle().destroyForcibly();
    }

    /** A fork exits when its line closes. */
    @Override
    public void close() {
        List<ProcessHandle> family = process.descendants().toList();
        if (link != null) {
            IOUtils.closeQuietly(requireNonNull(link).channel);
            // A thread that a benchmark has left would keep JMH waiting for half a minute.
            var _ = Exec.await(process.onExit(), Duration.ofSeconds(1));
        }
        terminate();
        family.forEach(ProcessHandle::destroyForcibly);
        OPEN.remove(this);
        TempFolders.remove(folder);
    }
}
