package pagedyno.corpus;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import pagedyno.result.Failure;

/** The files at or below the paths that a user gave: each once, with links followed, as tablespaces need. */
public final class InputFiles {
    /** Puts segment {@code .2} before {@code .10}. */
    private static final Pattern DIGITS = Pattern.compile("\\d+");

    private final Set<Object> seen = new HashSet<>();
    private final SortedMap<String, Path> files = new TreeMap<>();
    private final List<String> unreadable = new ArrayList<>();
    private long bytes;

    public InputFiles(List<Path> paths) {
        paths.forEach(this::add);
    }

    public List<Path> files() {
        return List.copyOf(files.values());
    }

    public long bytes() {
        return bytes;
    }

    /** What could not be looked at inside a folder, each with its cause. */
    public List<String> unreadable() {
        return unreadable;
    }

    private void add(Path root) {
        try {
            Files.walkFileTree(
                    root, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
                        @Override
                        public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
                            if (attributes.isSymbolicLink()) {
                                return visitFileFailed(file, new NoSuchFileException(file.toString()));
                            }
                            if (file.equals(root) && !attributes.isRegularFile()) {
                                throw new Failure(root + ": not a regular file or folder");
                            }
                            if (file.equals(root) && !Files.isReadable(root)) {
                                throw new AccessDeniedException(root.toString());
                            }
                            if (attributes.isRegularFile()
                                    && seen.add(requireNonNullElse(attributes.fileKey(), file))) {
                                files.put(sortKey(file), file);
                                bytes += attributes.size();
                            }
                            return FileVisitResult.CONTINUE;
                        }

                        @Override
                        public FileVisitResult visitFileFailed(Path file, IOException problem) throws IOException {
                            if (file.equals(root)) {
                                throw problem;
                            }
                            if (!(problem instanceof FileSystemLoopException)) {
                                unreadable.add(file + ": " + Failure.reason(problem));
                            }
                            return FileVisitResult.CONTINUE;
                        }
                    });
        } catch (IOException e) {
            throw Failure.of(root, e);
        }
    }

    private static String sortKey(Path file) {
        return DIGITS.matcher(file.toAbsolutePath().toString())
                .replaceAll(number -> (char) ('0' + number.group().length()) + number.group());
    }
}
