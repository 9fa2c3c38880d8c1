package pagedyno.harness.host;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import pagedyno.harness.result.Failure;

/**
 * Where measured code is at work. The mark lies in a mapped file, so it outlasts a JVM that native code has crashed, and
 * another JVM can watch it. Setting it allocates nothing.
 *
 * <pre>
 * | i32 count of marks | i32 length, 0 at rest | UTF-16 text |
 * </pre>
 */
public final class Mark {
    public static final int LIMIT_SECONDS = Integer.getInteger("pagedyno.hangSeconds", 30);
    private static final int LENGTH_AT = 4;
    private static final int TEXT_AT = 8;
    private static final int BYTES = 4096;

    private final ByteBuffer bytes;

    /** One that no other JVM can see. */
    Mark() {
        bytes = ByteBuffer.allocate(BYTES);
    }

    /** That of the JVM which owns this folder. */
    public Mark(Path folder) {
        try (FileChannel file = FileChannel.open(folder.resolve("mark"), CREATE, READ, WRITE)) {
            bytes = file.map(FileChannel.MapMode.READ_WRITE, 0, BYTES);
        } catch (IOException e) {
            throw Failure.of(folder, e);
        }
    }

    /** Takes its text in pieces, so that nothing has to join them. */
    public void set(String first, String second, String third, String fourth) {
        int end = append(append(append(append(TEXT_AT, first), second), third), fourth);
        bytes.putInt(LENGTH_AT, end - TEXT_AT).putInt(0, bytes.getInt(0) + 1);
    }

    private int append(int from, String text) {
        int at = from;
        for (int i = 0; i < text.length() && at < BYTES; i++, at += Character.BYTES) {
            bytes.putChar(at, text.charAt(i));
        }
        return at;
    }

    public void rest() {
        bytes.putInt(LENGTH_AT, 0);
    }

    /** Puts the place before what happened there. Is empty at rest. */
    public Optional<String> blame(String cause) {
        String place =
                bytes.slice(TEXT_AT, bytes.getInt(LENGTH_AT)).asCharBuffer().toString();
        return place.isEmpty() ? Optional.empty() : Optional.of(place + ": " + cause);
    }

    /** The one rule for hangs: the mark stays the same for so many seconds. Waits for that, or for the work's end. */
    Optional<String> awaitHang(CompletableFuture<?> work, long limit) {
        for (int seen = bytes.getInt(0), seconds = 0;
                !Exec.await(work, Duration.ofSeconds(1));
                seen = bytes.getInt(0)) {
            seconds = bytes.getInt(LENGTH_AT) > 0 && seen == bytes.getInt(0) ? seconds + 1 : 0;
            if (seconds >= limit) {
                return blame("it hangs: no answer in " + limit + " seconds");
            }
        }
        return Optional.empty();
    }
}
