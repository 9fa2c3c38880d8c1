package pagedyno.input.wal;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.zip.CRC32C;

/** Lays out records as a server would, byte by byte, in segments of 1 MB. */
@SuppressWarnings("ByteBufferBackingArray") // Every buffer here is allocated whole.
public final class WalWriter {
    static final int SEGMENT = 1 << 20;
    static final WalFormat FORMAT = new WalFormat(0xD118, 42, SEGMENT);

    final List<Long> starts = new ArrayList<>();
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

    private static ByteBuffer buffer(int size) {
        return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
    }

    long position() {
        return (long) SEGMENT + bytes.size();
    }

    /** A logical message of this whole length, at least 30. */
    public void message(int length) {
        ByteBuffer body = buffer(length - 24).put((byte) 254).putInt(length - 29);
        while (body.hasRemaining()) {
            body.put((byte) (body.position() * 31 + length));
        }
        add(21, 0, body.array());
    }

    /** At so many microseconds since 2000. */
    public void commit(long micros) {
        add(1, 0, buffer(10).put((byte) 255).put((byte) 8).putLong(micros).array());
    }

    /** An image of a page of this size, whose hole lies between its header and the bytes that are left of it. */
    public void image(int block, int pageSize, int left) {
        image(block, pageSize, new byte[left]);
    }

    public void image(int block, int pageSize, byte[] content) {
        image(0xB0, block, pageSize, content);
    }

    /** Unlike that of a new page, this one is logged only once in a checkpoint cycle. */
    public void hintImage(int block) {
        image(0xA0, block, 8192, new byte[4000]);
    }

    /** It ends as it starts, at so many seconds since 1970. */
    public void checkpoint(long seconds) {
        add(
                0,
                0x10,
                buffer(2 + 88)
                        .put((byte) 255)
                        .put((byte) 88)
                        .putLong(position())
                        .putLong(2 + 64, seconds)
                        .array());
    }

    private void image(int info, int block, int pageSize, byte[] content) {
        int left = content.length;
        ByteBuffer body = buffer(25 + 24 + left).put((byte) 0).put((byte) 0x10).putShort((short) 0);
        body.putShort((short) (24 + left)).putShort((short) 24).put((byte) 3);
        body.putInt(1663).putInt(5).putInt(16384).putInt(block);
        body.putLong(0).putInt(0).putShort((short) 24).putShort((short) (pageSize - left));
        add(
                0,
                info,
                body.putShort((short) pageSize)
                        .putShort((short) (pageSize | 4))
                        .putInt(0)
                        .put(content)
                        .array());
    }

    /** A row of two numbers in the file 16384. The first row of a page makes that page. */
    public void insert(int page, int item, int key, int value) {
        ByteBuffer body = buffer(20 + 2 + 14 + 3);
        reference(body, 0, item == 1 ? 0x60 : 0x20, 14, 16384, page)
                .put((byte) 255)
                .put((byte) 3);
        add(
                10,
                item == 1 ? 0x80 : 0,
                row(body, key, value).putShort((short) item).array());
    }

    /** An update of such a row that is not HOT. */
    public void update(int oldPage, int oldItem, int page, int item, int key, int value) {
        ByteBuffer body = reference(buffer((page == oldPage ? 20 : 40) + 2 + 14 + 14), 0, 0x20, 14, 16384, page);
        if (page != oldPage) {
            var _ = reference(body, 1, 0, 0, 16384, oldPage);
        }
        row(body.put((byte) 255).put((byte) 14), key, value).putInt(7).putShort((short) oldItem);
        add(10, 0x20, body.putShort((short) 0).putInt(0).putShort((short) item).array());
    }

    /** An entry of a B-tree, in a record of 64 bytes. */
    public void indexEntry(int file) {
        add(
                11,
                0,
                reference(buffer(20 + 2 + 16 + 2), 0, 0x20, 16, file, 1)
                        .put((byte) 255)
                        .put((byte) 2)
                        .array());
    }

    private static ByteBuffer reference(ByteBuffer body, int number, int flags, int dataLength, int file, int page) {
        return body.put((byte) number)
                .put((byte) flags)
                .putShort((short) dataLength)
                .putInt(1663)
                .putInt(5)
                .putInt(file)
                .putInt(page);
    }

    private static ByteBuffer row(ByteBuffer body, int key, int value) {
        return body.putShort((short) 2)
                .putShort((short) 0)
                .put((byte) 24)
                .put((byte) 0)
                .putInt(key)
                .putInt(value);
    }

    public void switchSegment() {
        add(0, 0x40, new byte[0]);
        bytes.writeBytes(new byte[-bytes.size() & (SEGMENT - 1)]);
    }

    void add(int manager, int info, byte[] body) {
        ByteBuffer record = buffer(24 + body.length)
                .putInt(24 + body.length)
                .putInt(7)
                .putLong(starts.isEmpty() ? 8 : starts.getLast());
        record.put((byte) info).put((byte) manager).putShort((short) 0);
        CRC32C crc = new CRC32C();
        crc.update(body);
        crc.update(record.array(), 0, 20);
        record.putInt((int) crc.getValue()).put(body).flip();
        pageHeader(0);
        starts.add(position());
        while (record.hasRemaining()) {
            pageHeader(record.remaining());
            bytes.write(record.get());
        }
        bytes.writeBytes(new byte[-bytes.size() & 7]);
    }

    private void pageHeader(int remaining) {
        if (bytes.size() % 8192 == 0) {
            boolean isLong = bytes.size() % SEGMENT == 0;
            ByteBuffer header = buffer(40).putShort((short) FORMAT.magic()).putShort((short)
                    ((remaining > 0 ? 1 : 0) | (isLong ? 2 : 0)));
            header.putInt(1)
                    .putLong(position())
                    .putInt(remaining)
                    .putInt(0)
                    .putLong(FORMAT.systemId())
                    .putInt(SEGMENT)
                    .putInt(8192);
            bytes.write(header.array(), 0, isLong ? 40 : 24);
        }
    }

    /** Up to the end of the last page. */
    byte[] pages() {
        return Arrays.copyOf(bytes.toByteArray(), (bytes.size() + 8191) & -8192);
    }

    static void scan(byte[] pages, Consumer<WalRecord> records, Consumer<WalProblem> problems) {
        RecordScanner scanner = new RecordScanner(FORMAT, records, problems);
        for (int at = 0; at < pages.length; at += 8192) {
            scanner.page("segment", SEGMENT + at, pages, at);
        }
    }

    public List<Path> write(Path folder) throws IOException {
        List<Path> files = new ArrayList<>();
        byte[] all = pages();
        for (int at = 0; at < all.length; at += SEGMENT) {
            String name = String.format(Locale.ROOT, "%08X%08X%08X", 1, 0, 1 + at / SEGMENT);
            files.add(Files.write(folder.resolve(name), Arrays.copyOfRange(all, at, at + SEGMENT)));
        }
        return files;
    }
}
