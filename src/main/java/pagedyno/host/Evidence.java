package pagedyno.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import pagedyno.result.Failure;

/** The block and the stack of a failed row. They pass through the run's temporary folder, from any JVM of the run. */
public final class Evidence {
    public static final String BLOCK = "failed-block.bin";
    private static final String STACK = "failed-stack.txt";
    private static final int MAX_FRAMES = 20;

    private Evidence() {}

    public static void keepBlock(byte[] bytes) {
        keep(BLOCK, bytes);
    }

    /** Keeps the frames above the harness, where some of them are Java that was measured. */
    public static void keepStack(StackTraceElement[] stack) {
        List<StackTraceElement> frames = Arrays.stream(stack)
                .takeWhile(frame -> !frame.getClassName().matches("pagedyno\\.(bench|harness|host|peer)\\..*"))
                .limit(MAX_FRAMES)
                .toList();
        if (frames.stream().anyMatch(frame -> frame.getModuleName() == null)) {
            keep(
                    STACK,
                    frames.stream()
                            .map(frame -> "\tat " + frame + "\n")
                            .collect(joining())
                            .getBytes(UTF_8));
        }
    }

    private static void keep(String name, byte[] bytes) {
        try {
            Files.write(Jvms.scratch().resolve(name), bytes);
        } catch (IOException e) {
            throw Failure.of(Jvms.scratch(), e);
        }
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
