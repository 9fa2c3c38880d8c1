package pagedyno.input.corpus;

import static java.util.stream.Collectors.joining;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.NumberText;
import pagedyno.input.files.InputFiles;
import pagedyno.input.files.Member;
import pagedyno.input.wal.Image;
import pagedyno.input.wal.WalArchive;
import pagedyno.input.wal.WalFormat;

/** WAL as a source of pages and of updates. */
public final class WalInput {
    private WalInput() {}

    public static boolean isWal(Member member) {
        return WalArchive.looksLikeWal(member);
    }

    public static WalArchive open(List<Path> paths, Consumer<String> notes) {
        return open(paths, 0, notes);
    }

    /** Of a data folder, only {@code pg_wal} is searched. With {@code timeline} at 0, the live one is followed. */
    public static WalArchive open(List<Path> paths, int timeline, Consumer<String> notes) {
        return open(
                paths,
                new InputFiles(paths.stream()
                        .map(path -> Files.exists(path.resolve("PG_VERSION")) && Files.exists(path.resolve("pg_wal"))
                                ? path.resolve("pg_wal")
                                : path)
                        .toList()),
                timeline,
                notes);
    }

    public static WalArchive open(List<Path> paths, InputFiles files, int timeline, Consumer<String> notes) {
        Optional<String> trouble = Stream.concat(
                        files.unreadable().stream(),
                        files.members().stream()
                                .flatMap(member ->
                                        member
                                                .problem()
                                                .or(member::unreadForm)
                                                .map(cause -> member + ": " + cause)
                                                .stream()))
                .findFirst();
        WalArchive archive = WalArchive.of(files.members(), timeline)
                .orElseThrow(() -> new Failure(trouble.orElse(names(paths) + ": holds no WAL segments")));
        files.unreadable().forEach(cause -> notes.accept("Skipped " + cause + "."));
        archive.notes().forEach(notes);
        return archive;
    }

    public static String names(List<Path> paths) {
        return paths.stream().map(Path::toString).collect(joining(", "));
    }

    /** Each record's images are a run of their own. Returns how many there were. */
    public static long images(WalArchive archive, PageSink sink, Consumer<String> notes, LongConsumer progress) {
        long[] count = {0, 0};
        var _ = archive.read(
                record -> {
                    for (int i = 0; i < record.blockCount(); i++) {
                        if (record.block(i).hasImage()) {
                            Image image = record.block(i).image();
                            byte[] page = image.restore().orElse(null);
                            count[page == null ? 1 : 0]++;
                            if (page != null) {
                                sink.nextIsFrom(
                                        "an image of the record at " + WalFormat.lsn(record.lsn()),
                                        archive.fileAt(record.lsn()));
                                sink.page(image.kind(page), page, image.holeOffset(), image.holeLength());
                            }
                        }
                    }
                    sink.endOfRun();
                },
                problem -> notes.accept(problem.sentence()),
                progress);
        if (count[1] > 0) {
            notes.accept("Left out: " + NumberText.count(count[1], "page image") + " that did not decompress.");
        }
        return count[0];
    }
}
