package pagedyno.harness.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.guest.Line;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Readers;
import pagedyno.harness.result.WholeFiles;

/**
 * Names the block on which this JVM's measured code crashed, hung or gave a wrong result, and keeps the evidence. A failed
 * block and its stack pass through the run's temporary folder, from any JVM of the run.
 */
public final class Watchdog {
    public static final String BLOCK = "failed-block.bin";
    /** The name of the class loader that holds the benchmarks and adapters of a row. */
    public static final String CALLERS = "callers";
    /** What a C program's main thread has, and room for the JVM's own frames. */
    public static final long STACK_BYTES = 9 << 20;

    private static final String HARNESS = Watchdog.class.getPackageName().replaceFirst("\\w+$", "");
    private static final String STACK = "failed-stack.txt";
    private static final int MAX_FRAMES = 20;
    /** A JVM that our launcher did not start has no folder of its own. */
    private static final Mark MARK = System.getenv(Line.FOLDER) != null
            ? new Mark(Path.of(System.getenv(Line.FOLDER)))
            : System.getProperty(Jvms.SHARED_TEMP) != null ? new Mark(Jvms.scratch()) : new Mark();

    private Watchdog() {}

    /** Notes that a row's code is about to work on a place, such as "page 3 of 16384". */
    public static void mark(String row, String place) {
        mark(row, place, "");
    }

    public static void mark(String row, String place, String more) {
        MARK.set(row, ", on ", place, more);
    }

    /** Notes that no measured code is running. */
    public static void rest() {
        MARK.rest();
    }

    /** Gives up where the work hangs. Its thread then runs on, until the JVM exits. */
    public static <T> T watch(Supplier<T> work) {
        CompletableFuture<T> task = new CompletableFuture<>();
        Thread.Builder threads =
                Thread.ofPlatform().daemon().stackSize(STACK_BYTES).name("pagedyno-worker");
        Thread worker = threads.start(() -> task.completeAsync(work, Runnable::run));
        Optional<String> hang = MARK.awaitHang(task, Mark.LIMIT_SECONDS);
        if (hang.isPresent()) {
            // Where C blocks this JVM, reading the stack hangs too. The mark then still stands, for the parent to see.
            keepStack(worker.getStackTrace());
            rest();
            throw new Failure(hang.orElseThrow());
        }
        rest();
        if (task.state() == Future.State.FAILED) {
            throw ExceptionUtils.asRuntimeException(task.exceptionNow());
        }
        return task.resultNow();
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
            String lines = frames.stream().map(frame -> "\tat " + frame + "\n").collect(joining());
            WholeFiles.write(Jvms.scratch().resolve(STACK), lines);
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
