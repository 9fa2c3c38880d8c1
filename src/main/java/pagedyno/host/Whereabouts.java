package pagedyno.host;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import pagedyno.result.Failure;

/**
 * What the measured code is working on. It lies in a mapped file of the run's own folder, so that every class loader
 * sees it, and so that it outlasts a JVM that native code has crashed. Marking allocates nothing.
 *
 * <pre>
 * | i32 count of marks | i32 length, 0 at rest | UTF-16 text |
 * </pre>
 */
public final class Whereabouts {
    private static final int LENGTH_AT = 4;
    private static final int TEXT_AT = 8;
    private static final int SIZE = 4096;
    private static final String FILE = "whereabouts";

    private Whereabouts() {}

    /** A JVM that our launcher did not start has no folder of its own. */
    private static final class Own {
        static final ByteBuffer MARK =
                System.getProperty(Jvms.SHARED_TEMP) == null ? ByteBuffer.allocate(SIZE) : map(Jvms.scratch());
    }

    private static ByteBuffer map(Path folder) {
        try (FileChannel file = FileChannel.open(
                folder.resolve(FILE), StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            return file.map(FileChannel.MapMode.READ_WRITE, 0, SIZE);
        } catch (IOException e) {
            throw Failure.of(folder, e);
        }
    }

    public static void mark(String row, String place) {
        int end = append(append(append(TEXT_AT, row), ", on "), place);
        Own.MARK.putInt(LENGTH_AT, end - TEXT_AT).putInt(0, count() + 1);
    }

    private static int append(int from, String text) {
        int at = from;
        for (int i = 0; i < text.length() && at < SIZE; i++, at += Character.BYTES) {
            Own.MARK.putChar(at, text.charAt(i));
        }
        return at;
    }

    public static void rest() {
        Own.MARK.putInt(LENGTH_AT, 0);
    }

    static int count() {
        return Own.MARK.getInt(0);
    }

    /** Such as "my.c, on page 3 of 16384". */
    public static Optional<String> current() {
        return read(Own.MARK);
    }

    /** Says where a JVM with this temporary folder was when it ended, unless it was at rest. */
    public static Optional<String> crashIn(Path folder) {
        return read(map(folder)).map(place -> place + ": crashed");
    }

    private static Optional<String> read(ByteBuffer mark) {
        return Optional.of(mark.slice(TEXT_AT, mark.getInt(LENGTH_AT))
                        .asCharBuffer()
                        .toString())
                .filter(text -> !text.isEmpty());
    }
}
