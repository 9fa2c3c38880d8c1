package pagedyno.harness.turns;

import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import org.apache.commons.io.IOUtils;
import pagedyno.harness.guest.Line;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.host.TempFolders;

/** Where one fork connects. It lies in a private folder whose path is short enough for a socket. */
public final class TurnSocket implements AutoCloseable {
    private final Path folder;
    private final ServerSocketChannel server;

    public TurnSocket() throws IOException {
        folder = TempFolders.create(TempFolders.plainlyNamed(Jvms.scratch()), "pagedyno-turn-");
        server = ServerSocketChannel.open(StandardProtocolFamily.UNIX)
                .bind(UnixDomainSocketAddress.of(folder.resolve("socket")));
    }

    public String flag() {
        return "-D" + Line.PROPERTY + "=" + folder.resolve("socket");
    }

    /** Throws once another thread has closed this. */
    public Line accept() throws IOException {
        try {
            return Line.over(server.accept());
        } finally {
            close();
        }
    }

    @Override
    public synchronized void close() {
        if (server.isOpen()) {
            IOUtils.closeQuietly(server);
            TempFolders.remove(folder);
        }
    }
}
