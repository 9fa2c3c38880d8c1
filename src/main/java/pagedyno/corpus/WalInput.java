package pagedyno.corpus;

import static java.util.stream.Collectors.joining;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import pagedyno.result.Failure;
import pagedyno.wal.Image;
import pagedyno.wal.WalArchive;
import pagedyno.wal.WalFormat;

/** WAL as a source of pages and of updates. */
public final class WalInput {
    private WalInput() {}

    /** Is empty where the paths hold nothing that looks like WAL. Of a data folder, only {@code pg_wal} is searched. */
    public static Optional<WalArchive> find(List<Path> paths, Consumer<String> notes) {
        InputFiles files = new InputFiles(paths.stream()
                .map(path -> Files.exists(path.resolve("PG_VERSION")) && Files.exists(path.resolve("pg_wal"))
                        ? path.resolve("pg_wal")
                        : path)
                .toList());
        Optional<WalArchive> archive = WalArchive.of(files.files());
        if (archive.isEmpty() && !files.unreadable().isEmpty()) {
            throw new Failure(files.unreadable().getFirst());
        }
        files.unreadable().forEach(cause -> notes.accept("Skipped " + cause + "."));
        archive.ifPresent(found -> found.notes().forEach(notes));
        return archive;
    }

    public static WalArchive open(List<Path> paths, Consumer<String> notes) {
        return find(paths, notes).orElseThrow(() -> new Failure(names(paths) + ": holds no WAL segments"));
    }

    public static String names(List<Path> paths) {
        return paths.stream().map(Path::toString).collect(joining(", "));
    }

    /** Each record's images are a run of their own. Returns how many there were. */
    public static long images(WalArchive archive, PageSink sink, Consumer<String> notes, LongConsumer progress) {
        long[] count = {0};
        var _ = archive.read(
                record -> {
                    for (int i = 0; i < record.blockCount(); i++) {
                        if (record.block(i).hasImage()) {
                            Image image = record.block(i).image();
                            image.restore().ifPresent(page -> {
                                count[0]++;
                                sink.nextIsFrom("an image of the record at " + WalFormat.lsn(record.lsn()));
                                sink.page(image.kind(page), page, image.holeOffset(), image.holeLength());
                            });
                        }
                    }
                    sink.endOfRun();
                },
                problem -> notes.accept(problem.sentence()),
                progress);
        return count[0];
    }
}
