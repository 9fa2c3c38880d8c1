package pagedyno.harness.guest;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.lang.management.ManagementFactory;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.List;

/** One end of the unix socket between a fork and the JVM that started it. It carries serialized objects. */
public final class Line {
    /** The variable that names a fork's own folder, where the socket is. A fork of JMH's inherits it. */
    public static final String FOLDER = "PAGEDYNO_FORK";

    public static final String SOCKET = "socket";

    /** What a fork says first: its process, and the flags that its JVM really has. */
    @SuppressWarnings("serial") // The list is the JDK's, which is serializable.
    public record Greeting(long pid, List<String> jvmArguments) implements Serializable {}

    private final ObjectOutputStream out;
    private final ObjectInputStream in;

    /** Returns once the other end is there too. */
    public Line(SocketChannel channel) throws IOException {
        out = new ObjectOutputStream(new BufferedOutputStream(Channels.newOutputStream(channel)));
        out.flush();
        in = new ObjectInputStream(new BufferedInputStream(Channels.newInputStream(channel)));
    }

    public static Line toParent() throws IOException {
        Line line = new Line(SocketChannel.open(UnixDomainSocketAddress.of(Path.of(System.getenv(FOLDER), SOCKET))));
        line.send(new Greeting(
                ProcessHandle.current().pid(),
                List.copyOf(ManagementFactory.getRuntimeMXBean().getInputArguments())));
        return line;
    }

    /** What this JVM was started for. It comes on standard input, so that the parent need not wait for the start. */
    public static Object order() throws IOException {
        return read(new ObjectInputStream(System.in));
    }

    public void send(Object message) throws IOException {
        out.reset();
        out.writeObject(message);
        out.flush();
    }

    public Object receive() throws IOException {
        return read(in);
    }

    /** Returns when the other end has closed. */
    public void awaitEnd() throws IOException {
        var _ = in.read();
    }

    private static Object read(ObjectInputStream stream) throws IOException {
        try {
            return stream.readObject();
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException(e);
        }
    }
}
