package pagedyno.input.files;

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
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Gatherers;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.NumberText;

/** The members at or below the paths that a user gave: each file and folder once, with links followed, as tablespaces need. */
public final class InputFiles {
    /** Puts segment {@code .2} before {@code .10}. */
    private static final Pattern DIGITS = Pattern.compile("\\d+");

    /** With folders and the members of archives. Each takes up to 1 KB while the input is listed, and half of the heap is for the work. */
    private static final long MOST_FILES =
            Math.round((double) Runtime.getRuntime().maxMemory() / 2048e4) * 10_000;

    private final AtomicLong count = new AtomicLong();
    private final Set<Object> seen = new HashSet<>();
    private final List<Found> files = new ArrayList<>();
    private final List<Member> members;
    private final List<String> unreadable = new ArrayList<>();
    private long bytes;

    /** Bounded, since a decoder can need tens of megabytes. */
    public static final int FILES_AT_ONCE = Math.min(3, Runtime.getRuntime().availableProcessors());

    /** Two names that differ in bytes which the locale lacks have one key. */
    private record Found(String key, Path file, long bytes) {}

    public InputFiles(List<Path> paths) {
        this(paths, true);
    }

    /** Unless it {@code unpacks}, an archive or a compressed file is the bytes that it is. */
    public InputFiles(List<Path> paths, boolean unpacks) {
        paths.forEach(this::add);
        Source.OpenArchive openArchive = new Source.OpenArchive();
        List<Source> sources = files.stream()
                .sorted(Comparator.comparing(Found::key).thenComparing(Found::file))
                .gather(Gatherers.mapConcurrent(
                        FILES_AT_ONCE,
                        found -> new Source(found.file, found.bytes, unpacks, openArchive, () -> count(found.file))))
                .toList();
        members = sources.stream().flatMap(source -> source.members().stream()).toList();
        sources.forEach(source -> unreadable.addAll(source.links));
    }

    private InputFiles(InputFiles all, List<Path> paths) {
        Predicate<String> below = name -> paths.stream()
                .map(Path::toString)
                .anyMatch(path ->
                        path.isEmpty() || name.equals(path) || name.startsWith(path + (path.endsWith("/") ? "" : "/")));
        members = Lists.where(all.members, member -> below.test(member.name()));
        all.unreadable.stream().filter(below).forEach(unreadable::add);
        bytes = members.stream().mapToLong(Member::fileBytes).sum();
    }

    /** The part that some of its paths gave. */
    public InputFiles within(List<Path> paths) {
        return new InputFiles(this, paths);
    }

    /** Files by name, and the members of an archive in its own order. */
    public List<Member> members() {
        return members;
    }

    public long bytes() {
        return bytes;
    }

    /** What could not be looked at inside a folder, each with its cause. */
    public List<String> unreadable() {
        return unreadable;
    }

    private void count(Path where) {
        if (count.incrementAndGet() > MOST_FILES) {
            throw new Failure(
                    where + ": the input holds more than " + NumberText.count(MOST_FILES, "file")
                            + ", which is the limit for this heap: give a part of it, or more heap with JDK_JAVA_OPTIONS=-Xmx4g");
        }
    }

    private void add(Path root) {
        try {
            Files.walkFileTree(
                    root, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
                        @Override
                        public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                            return isNew(root, folder, attributes)
                                    ? FileVisitResult.CONTINUE
                                    : FileVisitResult.SKIP_SUBTREE;
                        }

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
                            if (attributes.isRegularFile() && isNew(root, file, attributes)) {
                                files.add(new Found(sortKey(file), file, attributes.size()));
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

    private boolean isNew(Path root, Path path, BasicFileAttributes attributes) {
        boolean isNew = seen.add(requireNonNullElse(attributes.fileKey(), path));
        if (isNew) {
            count(root);
        }
        return isNew;
    }

    private static String sortKey(Path file) {
        return DIGITS.matcher(file.toAbsolutePath().toString())
                .replaceAll(number -> (char) ('0' + number.group().length()) + number.group());
    }
}
