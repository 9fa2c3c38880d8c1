package pagedyno.bench;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import me.tongfei.progressbar.ProgressBar;
import pagedyno.harness.host.Progress;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.NumberText;
import pagedyno.harness.suite.Choice;
import pagedyno.harness.suite.Counts;
import pagedyno.harness.suite.Parameter;
import pagedyno.harness.suite.Suite;
import pagedyno.input.corpus.BuiltinPages;
import pagedyno.input.corpus.PageSink;
import pagedyno.input.corpus.RelationFiles;
import pagedyno.input.corpus.WalInput;
import pagedyno.input.files.InputFiles;
import pagedyno.input.wal.WalArchive;

/** The pages of a workload: built in, or the user's. */
public final class PageInput {
    /** Fewer pages than this train the branch predictor. */
    private static final int VARIETY = 512;

    public static final int SAMPLE_PAGES = 1024;

    public static final List<Choice> WORKLOADS =
            Choice.firstOf(BuiltinPages.ALL, BuiltinPages.KINDS.toArray(String[]::new));

    /** What {@code --no-unpack} sets. */
    public static final Parameter UNPACK = Parameter.oneOf(
                    "unpack",
                    "whether archives and compressed files in --input are unpacked, yes by default",
                    Choice.firstOf("yes", "no"))
            .onlyFor((_, workload) -> workload.equals(Suite.INPUT))
            .optional();

    private PageInput() {}

    public static InputFiles files(Case data, List<Path> inputs) {
        return new InputFiles(inputs, !"no".equals(data.params().get(UNPACK.name())));
    }

    /** {@code remedy} ends the message about an input without pages. */
    public static void read(
            Case data, List<Path> inputs, PageSink sink, String remedy, Counts counts, Progress progress) {
        if (!data.workload().equals(Suite.INPUT)) {
            BuiltinPages.read(data.workload(), sink);
            return;
        }
        InputFiles files = files(data, inputs);
        // A data folder holds both, and stands for its relations.
        List<Path> wal = Lists.where(inputs, path -> {
            InputFiles within = files.within(List.of(path));
            return !RelationFiles.anyIn(within) && within.members().stream().anyMatch(WalInput::isWal);
        });
        List<Path> relations = Lists.where(inputs, path -> !wal.contains(path));
        if (!wal.isEmpty()) {
            readImages(wal, WalInput.open(wal, files.within(wal), 0, counts::note), sink, counts, progress);
        }
        if (!relations.isEmpty()) {
            readRelations(relations, files.within(relations), sink, remedy, counts, progress);
        }
    }

    private static void readImages(
            List<Path> inputs, WalArchive archive, PageSink sink, Counts counts, Progress progress) {
        try (ProgressBar bar = progress.bytes("verifying", archive.fileBytes())) {
            long images = WalInput.images(archive, sink, counts::note, bar::stepBy);
            if (images == 0) {
                throw new Failure(WalInput.names(inputs) + ": this WAL holds no page images");
            }
            counts.note("The input is WAL, and gave " + NumberText.count(images, "page image") + ".");
        }
    }

    private static void readRelations(
            List<Path> inputs, InputFiles files, PageSink sink, String remedy, Counts counts, Progress progress) {
        try (ProgressBar bar = progress.bytes("verifying", files.bytes())) {
            RelationFiles relations = new RelationFiles(sink, bar::stepBy);
            relations.read(files);
            if (relations.pages() == 0) {
                throw new Failure(WalInput.names(inputs) + ": holds no PostgreSQL pages"
                        + relations.leftOut().words().map(what -> ": " + what).orElse("") + remedy);
            }
            relations.leftOut().words().ifPresent(what -> counts.note("The input " + what + "."));
            relations.leftOut().metrics().forEach(counts::putForAll);
        }
    }

    public static void noteVariety(String workload, long pages, String unit, Consumer<String> notes) {
        if (pages < VARIETY) {
            notes.accept(
                    "The workload " + workload + " has only " + NumberText.count(pages, unit) + ". With fewer than "
                            + VARIETY + " the CPU learns their branches, so timings look better than they are.");
        }
    }
}
