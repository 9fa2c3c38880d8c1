package pagedyno.harness.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Readers;
import pagedyno.harness.result.WholeFiles;

/**
 * Names the block on which measured code crashed, hung or gave a wrong result, and keeps the evidence.
 *
 * <p>The code marks where it is in a mapped file of the run's temporary folder, which outlasts a JVM that native code has
 * crashed. Marking allocates nothing. A failed block and its stack pass through that folder too, from any JVM of the run.
 *
 * <pre>
 * mark   | i32 count of marks | i32 length, 0 at rest | UTF-16 text |
 * </pre>
 */
public final class Watchdog {
    public static final String BLOCK = "failed-block.bin";
    /** The property that names a fork's own mark, since forks may run at once. */
    public static final String MARK_FILE = "pagedyno.mark";

    /** The name of the class loader that holds the benchmarks and adapters of a row. */
    public static final String CALLERS = "callers";

    /** What a C program's main thread has, and room for the JVM's own frames. */
    public static final long STACK_BYTES = 9 << 20;

    private static final String HARNESS = Watchdog.class.getPackageName().replaceFirst("\\w+$", "");
    private static final String STACK = "failed-stack.txt";
    private static final int MAX_FRAMES = 20;
    public static final int LIMIT_SECONDS = Integer.getInteger("pagedyno.hangSeconds", 30);
    private static final int LENGTH_AT = 4;
    private static final int TEXT_AT = 8;
    private static final int MARK_BYTES = 4096;

    /** A JVM that our launcher did not start has no folder of its own. */
    private static final ByteBuffer MARK = System.getProperty(MARK_FILE) != null
            ? markAt(Path.of(System.getProperty(MARK_FILE)))
            : System.getProperty(Jvms.SHARED_TEMP) == null
                    ? ByteBuffer.allocate(MARK_BYTES)
                    : markAt(Jvms.scratch().resolve("mark"));

    private Watchdog() {}

    private static ByteBuffer markAt(Path mark) {
        try (FileChannel file =
                FileChannel.open(mark, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            return file.map(FileChannel.MapMode.READ_WRITE, 0, MARK_BYTES);
        } catch (IOException e) {
            throw Failure.of(mark, e);
        }
    }

    /** Notes that a row's code is about to work on a place, such as "page 3 of 16384". */
    public static void mark(String row, String place) {
        mark(row, place, "");
    }

    public static void mark(String row, String place, String more) {
        int end = append(append(append(append(TEXT_AT, row), ", on "), place), more);
        MARK.putInt(LENGTH_AT, end - TEXT_AT).putInt(0, MARK.getInt(0) + 1);
    }

    private static int append(int from, String text) {
        int at = from;
        for (int i = 0; i < text.length() && at < MARK_BYTES; i++, at += Character.BYTES) {
            MARK.putChar(at, text.charAt(i));
        }
        return at;
    }

    /** Notes that no measured code is running. */
    public static void rest() {
        MARK.putInt(LENGTH_AT, 0);
    }

    private static Optional<String> place(ByteBuffer mark) {
        return Optional.of(mark.slice(TEXT_AT, mark.getInt(LENGTH_AT))
                        .asCharBuffer()
                        .toString())
                .filter(text -> !text.isEmpty());
    }

    /** Says where a JVM with this temporary folder was when it ended, unless it was at rest. */
    public static Optional<String> crashIn(Path folder) {
        return crashAt(folder.resolve("mark"));
    }

    public static Optional<String> crashAt(Path mark) {
        return place(markAt(mark)).map(place -> place + ": crashed");
    }

    /** Gives up where the mark stays the same for too long. The work's thread then runs on, until the JVM exits. */
    public static <T> T watch(Supplier<T> work) {
        return watch(work, MARK, 0);
    }

    /** The same for work that another JVM does. Its own watchdog gets a head start, since only that can see the stack. */
    public static <T> T watch(Supplier<T> work, Path mark) {
        return watch(work, markAt(mark), 5);
    }

    private static <T> T watch(Supplier<T> work, ByteBuffer mark, int graceSeconds) {
        FutureTask<T> task = new FutureTask<>(work::get);
        Thread worker = Thread.ofPlatform()
                .daemon()
                .stackSize(STACK_BYTES)
                .name("pagedyno-worker")
                .start(task);
        try {
            for (int seen = mark.getInt(0), seconds = 0; !worker.join(Duration.ofSeconds(1)); seen = mark.getInt(0)) {
                Optional<String> place = place(mark);
                seconds = place.isPresent() && seen == mark.getInt(0) ? seconds + 1 : 0;
                if (seconds >= LIMIT_SECONDS + graceSeconds) {
                    keepStack(worker.getStackTrace());
                    throw new Failure(place.orElseThrow() + ": hangs: no answer in " + LIMIT_SECONDS + " seconds");
                }
            }
            return task.get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw (RuntimeException) requireNonNull(e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Failure("interrupted");
        } finally {
            rest();
        }
    }

    /** Runs a check of one block, and turns whatever it throws into {@link #wrongOutput}. */
    public static int check(String row, String place, byte[] block, IntSupplier check) {
        try {
            return check.getAsInt();
        } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
            throw wrongOutput(row, place.isEmpty() ? "a block of " + block.length + " bytes" : place, block, e);
        }
    }

    /** Returns the one line about a wrong result. It keeps the block and, where the code threw, its stack. */
    public static Failure wrongOutput(String row, String place, byte @Nullable [] block, Throwable problem) {
        if (block != null) {
            WholeFiles.write(Jvms.scratch().resolve(BLOCK), block, Readers.OWNER_ALONE);
        }
        if (!(problem instanceof Failure)) {
            keepStack(problem.getStackTrace());
        }
        rest();
        return new Failure(row + ", on " + place + ": failed the round trip: " + Failure.rootCause(problem));
    }

    /** Keeps the frames above the harness, where some of them are Java that was measured. */
    private static void keepStack(StackTraceElement[] stack) {
        List<StackTraceElement> frames = Arrays.stream(stack)
                .takeWhile(frame -> !CALLERS.equals(frame.getClassLoaderName())
                        && !frame.getClassName().startsWith(HARNESS)
                        && !frame.getClassName().matches("org\\.openjdk\\.jmh\\..*|.*_jmhTest"))
                .limit(MAX_FRAMES)
                .toList();
        if (frames.stream().anyMatch(frame -> frame.getModuleName() == null)) {
            WholeFiles.write(
                    Jvms.scratch().resolve(STACK),
                    frames.stream().map(frame -> "\tat " + frame + "\n").collect(joining()));
        }
    }

    public static boolean keptABlock() {
        return Files.exists(Jvms.scratch().resolve(BLOCK));
    }

    /** Returns the block, if one was kept, and forgets it. */
    public static Optional<byte[]> takeBlock() {
        return take(BLOCK);
    }

    /** Returns the stack's lines, or nothing, and forgets them. */
    public static String takeStack() {
        return take(STACK).map(lines -> new String(lines, UTF_8)).orElse("");
    }

    private static Optional<byte[]> take(String name) {
        Path kept = Jvms.scratch().resolve(name);
        try {
            byte[] bytes = Files.readAllBytes(kept);
            Files.delete(kept);
            return Optional.of(bytes);
        } catch (IOException noneWasKept) {
            return Optional.empty();
        }
    }
}
