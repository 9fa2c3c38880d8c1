package pagedyno.input.corpus;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Lists;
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
        return open(paths, new InputFiles(paths.stream().map(WalInput::walOf).toList()), timeline, notes);
    }

    /** A data folder stands for its WAL. */
    private static Path walOf(Path path) {
        Path wal = path.resolve("pg_wal");
        return Files.exists(path.resolve("PG_VERSION")) && Files.exists(wal) ? wal : path;
    }

    public static WalArchive open(List<Path> paths, InputFiles files, int timeline, Consumer<String> notes) {
        List<String> troubles = new ArrayList<>(files.unreadable());
        for (Member member : files.members()) {
            member.problem().or(member::unreadForm).ifPresent(cause -> troubles.add(member + ": " + cause));
        }
        Optional<String> trouble = troubles.stream().findFirst();
        WalArchive archive = WalArchive.of(files.members(), timeline)
                .orElseThrow(() -> new Failure(trouble.orElse(names(paths) + ": holds no WAL segments")));
        files.unreadable().forEach(cause -> notes.accept("Skipped " + cause + "."));
        archive.notes().forEach(notes);
        return archive;
    }

    public static String names(List<Path> paths) {
        return Lists.joined(paths, Path::toString);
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
