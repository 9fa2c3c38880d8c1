package pagedyno.harness.result;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/** Writes files so that a reader, or Ctrl-C, never meets half of one. */
public final class WholeFiles {
    private static final int LONGEST_NAME = 120;

    private WholeFiles() {}

    public static void write(Path file, String text) {
        write(file, text.getBytes(UTF_8));
    }

    public static void write(Path file, byte[] bytes) {
        write(file, bytes, Readers.AS_THE_UMASK_SAYS);
    }

    public static void write(Path file, byte[] bytes, Readers readers) {
        Path draft = file.resolveSibling("." + file.getFileName() + "."
                + ProcessHandle.current().pid() + "-" + Thread.currentThread().threadId());
        draft.toFile().deleteOnExit();
        try {
            Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
            if (readers == Readers.OWNER_ALONE) {
                Files.deleteIfExists(draft);
                createPrivate(draft);
            }
            Files.write(draft, bytes);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw Failure.of(file, e);
        }
    }

    public static Path createPrivate(Path file) throws IOException {
        return Files.createFile(
                file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    }

    /** Removes a temporary folder of ours, as far as it can. */
    public static void deleteTree(Path folder) {
        try (Stream<Path> paths = Files.walk(folder)) {
            paths.sorted(Comparator.reverseOrder())
                    .forEach(path -> path.toFile().delete());
        } catch (IOException | UncheckedIOException alreadyGoing) {
            // Whoever else is removing it will finish.
        }
    }

    /** Refuses a folder that cannot be written, before minutes of measuring are spent on it. */
    public static void checkWritable(Path folder) {
        // A JVM visits its folder of counters as it starts, and stays there if it cannot come back.
        if (!folder.isAbsolute() && System.getProperty("user.dir").matches("/tmp/hsperfdata_[^/]*")) {
            throw new Failure(
                    folder
                            + ": cannot write there: you may not enter the current folder; change to another, or give a full path");
        }
        Path existing = folder.toAbsolutePath();
        while (!Files.exists(existing)) {
            existing = requireNonNull(existing.getParent());
        }
        if (!Files.isDirectory(existing)) {
            throw new Failure(folder + ": cannot write there: " + existing + " is not a folder");
        }
        try {
            Files.delete(Files.createTempFile(existing, ".pagedyno", ""));
        } catch (IOException e) {
            throw new Failure(folder + ": cannot write there: " + Failure.reason(e));
        }
    }

    /** A file's name from users' words. One that had to be shortened ends in a digest of the whole. */
    public static String nameFrom(List<String> words) {
        String name = String.join("-", words).replaceAll("[^\\w.=@-]", "_");
        return name.length() <= LONGEST_NAME
                ? name
                : name.substring(0, LONGEST_NAME) + "-"
                        + DigestUtils.sha256Hex(name).substring(0, 8);
    }
}
