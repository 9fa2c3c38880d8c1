package pagedyno.input.files;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/**
 * Reads a file through a page-aligned buffer, on one thread. The JDK's own buffer starts 16 bytes into a page, which
 * made the kernel's copy six times slower on an AMD Zen 3.
 */
final class AlignedInput extends BulkInput {
    private static final int BUFFER = 128 << 10;

    private final FileChannel channel;
    private final Arena arena;
    private final ByteBuffer buffer;

    @SuppressWarnings("MustBeClosedChecker") // close() does.
    AlignedInput(Path file) throws IOException {
        channel = FileChannel.open(file);
        arena = Arena.ofConfined();
        buffer = arena.allocate(BUFFER, 4096).asByteBuffer();
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        int count = channel.read(buffer.clear().limit(Math.min(length, BUFFER)));
        buffer.get(0, bytes, offset, Math.max(0, count));
        return count;
    }

    @Override
    public void close() throws IOException {
        try (arena) {
            channel.close();
        }
    }
}
