package pagedyno.harness.result;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * The folder that a run or a report goes into. A script may name one folder again and again, from several processes at
 * once, and the user may keep files of their own there. So whatever is in the way moves aside, under a lock.
 */
public record RunFolder(Path path, Readers readers) {
    public static final String REPORT = "report.html";
    public static final String FLAME_GRAPHS = "flame-graphs";
    private static final List<String> OF_A_RUN = List.of(
            Json.SUMMARY,
            REPORT,
            "chart.svg",
            "jmh.json",
            "jmh-a.json",
            "jmh-b.json",
            "logs",
            "catalog.json",
            FLAME_GRAPHS);

    /** Stores a run's files, by their paths within the folder. The summary goes last, so a folder that has one is whole. */
    public void storeRun(Run run, Map<String, String> files, Consumer<String> say) {
        locked(() -> {
            List<String> names = Files.exists(path.resolve(Json.SUMMARY)) ? OF_A_RUN : topNames(files.keySet());
            List<String> inTheWay = present(Stream.concat(Stream.of(Json.SUMMARY), names.stream()));
            if (!inTheWay.isEmpty()) {
                Path aside = Files.createDirectory(firstFree(number -> "earlier-" + number));
                for (String name : inTheWay) {
                    Files.move(path.resolve(name), aside.resolve(name));
                }
                say.accept("moved what was there to " + aside);
            }
            files.forEach((name, text) -> WholeFiles.write(path.resolve(name), text.getBytes(UTF_8), readers));
            WholeFiles.write(path.resolve(Json.SUMMARY), Json.text(run).getBytes(UTF_8), readers);
        });
    }

    /** Stores files that are no run. A run that lies here stays, and a renamed report still finds its flame graphs. */
    public void storeBeside(Map<String, byte[]> files, Consumer<String> say) {
        locked(() -> {
            for (String name : present(files.keySet().stream())) {
                Path aside = firstFree(number -> "earlier-" + number + "-" + name);
                Files.move(path.resolve(name), aside);
                say.accept("moved what was there to " + aside);
            }
            files.forEach((name, bytes) -> WholeFiles.write(path.resolve(name), bytes, readers));
        });
    }

    private static List<String> topNames(Collection<String> names) {
        return names.stream().map(name -> name.replaceFirst("/.*", "")).toList();
    }

    private List<String> present(Stream<String> names) {
        return names.distinct().filter(this::has).toList();
    }

    private boolean has(String name) {
        return Files.exists(path.resolve(name), NOFOLLOW_LINKS);
    }

    private Path firstFree(IntFunction<String> names) {
        int number = 1;
        while (has(names.apply(number))) {
            number++;
        }
        return path.resolve(names.apply(number));
    }

    private interface Change {
        void make() throws IOException;
    }

    /** A file lock keeps out other processes, but not this one's other threads. */
    private void locked(Change change) {
        synchronized (RunFolder.class) {
            try (FileChannel lock = FileChannel.open(path.resolve(".pagedyno.lock"), CREATE, WRITE, NOFOLLOW_LINKS)) {
                lock.lock();
                change.make();
            } catch (IOException e) {
                throw Failure.of(path, e);
            }
        }
    }
}
