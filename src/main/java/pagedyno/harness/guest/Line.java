package pagedyno.harness.guest;

import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;

/** One end of the unix socket between a fork and the JVM that hands out the turns. */
public record Line(SocketChannel channel, DataInputStream in, DataOutputStream out) implements AutoCloseable {
    /** Tells a fork where the socket is. */
    public static final String PROPERTY = "pagedyno.turn";

    public static Line over(SocketChannel channel) {
        return new Line(
                channel,
                new DataInputStream(Channels.newInputStream(channel)),
                new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(channel))));
    }

    public static Line toDriver() throws IOException {
        return over(SocketChannel.open(UnixDomainSocketAddress.of(System.getProperty(PROPERTY))));
    }

    public void send(long... numbers) throws IOException {
        for (long number : numbers) {
            out.writeLong(number);
        }
        out.flush();
    }

    public long receive() throws IOException {
        return in.readLong();
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
