package pagedyno.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import pagedyno.result.Failure;

/** The block and the stack of a failed row. They pass through the run's temporary folder, from any JVM of the run. */
public final class Evidence {
    private static final String BLOCK = "failed-block.bin";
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

    /** Moves the block, if one was kept, into the folder that the supplier makes. */
    public static Optional<Path> moveBlock(Supplier<Path> folder) {
        Path kept = Jvms.scratch().resolve(BLOCK);
        try {
            return Files.exists(kept)
                    ? Optional.of(Files.move(kept, folder.get().resolve(BLOCK), StandardCopyOption.REPLACE_EXISTING))
                    : Optional.empty();
        } catch (IOException e) {
            throw Failure.of(kept, e);
        }
    }

    /** Returns the stack's lines, or nothing, and forgets them. */
    public static String takeStack() {
        Path kept = Jvms.scratch().resolve(STACK);
        try {
            String lines = Files.readString(kept);
            Files.delete(kept);
            return lines;
        } catch (IOException noneWasKept) {
            return "";
        }
    }
}
