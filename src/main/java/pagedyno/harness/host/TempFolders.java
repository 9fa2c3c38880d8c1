package pagedyno.harness.host;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.WholeFiles;

/** Temporary folders that a killed run cannot leave behind for good: the next one of their kind clears them. */
public final class TempFolders {

    private static final long LEAST_ROOM = 16 << 20;

    /** Its owner holds a lock on this file, which the kernel releases however the owner ends. */
    private static final String OWNER = ".owner";

    /** Closing any channel to a file drops this JVM's lock on it, so its own are never opened again. */
    private static final Map<Path, FileChannel> OWN = new ConcurrentHashMap<>();

    private TempFolders() {}

    /** One thread at a time: a file lock belongs to the whole JVM, which throws when a second thread asks for it. */
    @SuppressWarnings("MustBeClosedChecker") // It stays open until remove.
    public static synchronized Path create(Path parent, String prefix) throws IOException {
        Path real = parent.toRealPath();
        try (DirectoryStream<Path> siblings = Files.newDirectoryStream(real, prefix + "*")) {
            siblings.forEach(TempFolders::removeIfOrphaned);
        } catch (AccessDeniedException mayOnlyWriteThere) {
            // Then nothing can be cleared.
        }
        Path folder = Files.createTempDirectory(real, prefix);
        FileChannel owner =
                FileChannel.open(folder.resolve(OWNER), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        OWN.put(folder, owner);
        owner.lock();
        owner.write(ByteBuffer.allocate(1));
        return folder;
    }

    private static void removeIfOrphaned(Path folder) {
        if (OWN.containsKey(folder) || !Files.isRegularFile(folder.resolve(OWNER), LinkOption.NOFOLLOW_LINKS)) {
            return;
        }
        try (FileChannel owner =
                FileChannel.open(folder.resolve(OWNER), StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS)) {
            // The byte is written once the lock is held, so a folder that is just being made is left alone.
            if (owner.size() > 0 && owner.tryLock() != null) {
                WholeFiles.deleteTree(folder);
            }
        } catch (IOException anotherUsers) {
            // It is theirs to clear.
        }
    }

    /** A library that cannot unpack itself prints a stack, so the lack of room is found first. */
    public static void checkRoom(Path folder) throws IOException {
        if (Files.getFileStore(folder).getUsableSpace() < LEAST_ROOM) {
            throw new IOException("it has less than 16 MB free");
        }
    }

    /** Says so where this run's folder is full, or no native library can be loaded from it. */
    public static Optional<String> problem() {
        try {
            checkRoom(Jvms.scratch());
            Path probe = Files.createTempFile(
                    "probe", "", PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
            boolean runs = Files.isExecutable(probe);
            Files.delete(probe);
            return runs ? Optional.empty() : Optional.of(complaint("is mounted noexec"));
        } catch (IOException e) {
            return Optional.of(unusable(e));
        }
    }

    public static String unusable(IOException problem) {
        return complaint("cannot be used: " + Failure.reason(problem));
    }

    private static String complaint(String cause) {
        return "the temporary folder " + Jvms.sharedTemp() + " " + cause + "; name another in TMPDIR";
    }

    /** That folder if its name is short and plain, and else {@code /tmp}: for paths that go into another program's lists of options. */
    public static Path plainlyNamed(Path folder) {
        return folder.toString().matches("[\\w/.-]{1,45}") ? folder : Path.of("/tmp");
    }

    /** The JDK's {@code UnixSystem} says 0 for a user without a passwd entry. */
    public static int userId() {
        return Uncheck.get(() -> {
            Path probe = Files.createTempFile("probe", "");
            int owner = (Integer) Files.getAttribute(probe, "unix:uid");
            Files.delete(probe);
            return owner;
        });
    }

    public static void remove(Path folder) {
        WholeFiles.deleteTree(folder);
        IOUtils.closeQuietly(OWN.remove(folder));
    }
}
