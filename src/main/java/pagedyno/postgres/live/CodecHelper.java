package pagedyno.postgres.live;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import pagedyno.bench.codec.CodecCatalogue;
import pagedyno.codec.BlockCodec;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.host.ThreadTimes;
import pagedyno.harness.result.Failure;
import pagedyno.harness.suite.Implementation;
import pagedyno.input.corpus.Block;
import pagedyno.input.corpus.BuiltinPages;
import pagedyno.kernel.page.Pages;

/**
 * The JVM that holds a codec for a server. It speaks the protocol that {@code codec_preload.c} draws, with a thread and an
 * instance for each connection. Its arguments are the socket and the codec. It prints a line once it is warm.
 */
public final class CodecHelper {
    static final String READY = "ready";

    private static final int HEADER = 2 * Integer.BYTES;
    private static final int ROOM = 4 * Pages.SIZE;
    private static final int LEAST_WARM_PASSES = 8;
    private static final long PATIENCE_NANOS = 15_000_000_000L;

    private CodecHelper() {}

    public static void main(String[] arguments) throws IOException {
        Jvms.endWithParent();
        Thread.setDefaultUncaughtExceptionHandler((_, problem) -> {
            System.out.println(Failure.rootCause(problem));
            Runtime.getRuntime().halt(1);
        });
        UnixDomainSocketAddress address = UnixDomainSocketAddress.of(arguments[0]);
        Implementation<BlockCodec> codec = CodecCatalogue.get(arguments[1]);
        try (ServerSocketChannel listener =
                ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(address, 1000)) {
            // Its folder keeps others out, and the server may run as another user.
            Files.setPosixFilePermissions(address.getPath(), PosixFilePermissions.fromString("rw-rw-rw-"));
            Thread.ofPlatform().start(() -> warmUp(address));
            while (true) {
                SocketChannel client = listener.accept();
                Thread.ofPlatform().start(() -> serve(client, codec.create()));
            }
        }
    }

    private static ByteBuffer buffer() {
        return ByteBuffer.allocateDirect(HEADER + ROOM).order(ByteOrder.nativeOrder());
    }

    private static void serve(SocketChannel client, BlockCodec codec) {
        ByteBuffer message = buffer();
        byte[] in = new byte[ROOM];
        byte[] out = new byte[Math.max(ROOM, codec.maxCompressedLength(Pages.SIZE))];
        try (client) {
            while (receive(client, message, HEADER)) {
                int room = message.getInt(0);
                int length = message.getInt(Integer.BYTES);
                message.get(HEADER, in, 0, length);
                if (room > 0) {
                    codec.decompress(in, 0, length, out, 0, room);
                }
                int result = room > 0 ? room : Math.min(ROOM, codec.compress(in, 0, length, out, 0));
                client.write(message.clear()
                        .putInt(result)
                        .put(out, 0, Math.max(0, result))
                        .flip());
            }
        } catch (IOException serverCrashed) {
            // As each run makes it do.
        }
    }

    /** A header ends in the length of what follows. Returns false where the other side has gone. */
    private static boolean receive(SocketChannel channel, ByteBuffer message, int header) throws IOException {
        message.clear();
        while (message.position() < header || message.position() < header + message.getInt(header - Integer.BYTES)) {
            if (channel.read(message) < 0) {
                return false;
            }
        }
        return true;
    }

    /** Through the socket, so that the JIT is done with all that a server's call runs. */
    private static void warmUp(UnixDomainSocketAddress address) {
        List<Block> pages = BuiltinPages.blocks(BuiltinPages.ALL);
        ByteBuffer message = buffer();
        long giveUp = System.nanoTime() + PATIENCE_NANOS;
        ThreadTimes threads = new ThreadTimes();
        boolean quiet = false;
        for (int pass = 0; (pass < LEAST_WARM_PASSES || !quiet) && System.nanoTime() < giveUp; pass++) {
            long compilers = threads.read().compilers();
            long start = System.nanoTime();
            try (SocketChannel channel = SocketChannel.open(address)) {
                for (Block page : pages) {
                    channel.write(message.clear()
                            .putInt(0)
                            .putInt(page.bytes().length)
                            .put(page.bytes())
                            .flip());
                    var _ = receive(channel, message, Integer.BYTES);
                }
                quiet = 20 * (threads.read().compilers() - compilers) < System.nanoTime() - start;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        System.out.println(READY);
    }
}
