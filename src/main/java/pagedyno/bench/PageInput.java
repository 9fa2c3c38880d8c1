package pagedyno.bench;

import java.nio.file.Path;
import java.util.List;
import me.tongfei.progressbar.ProgressBar;
import pagedyno.corpus.BuiltinPages;
import pagedyno.corpus.InputFiles;
import pagedyno.corpus.PageSink;
import pagedyno.corpus.RelationFiles;
import pagedyno.result.Failure;
import pagedyno.result.Words;
import static java.util.stream.Collectors.joining;
/** The pages of a workload: built in, or the user's. */
final class PageInput {
    /** Fewer pages than this train the branch predictor. */
    private static final int VARIETY = 512;

    static final int SAMPLE_PAGES = 1024;

    static final List<Choice> WORKLOADS = Choice.firstOf(BuiltinPages.ALL, BuiltinPages.KINDS.toArray(String[]::new));

    private PageInput() {}

    static void read(String workload, List<Path> inputs, PageSink sink, Census census, Progress progress) {
        if (!workload.equals(Suite.INPUT)) {
            BuiltinPages.read(workload, sink);
            return;
        }
        InputFiles files = new InputFiles(inputs);
        try (ProgressBar bar = progress.bytes("verifying", files.bytes())) {
            RelationFiles relations = new RelationFiles(sink, bar::stepBy);
            relations.read(files);
            if (relations.pages() == 0) {
                throw new Failure(inputs.stream().map(Path::toString).collect(joining(", "))
                        + ": holds no PostgreSQL pages" + relations.leftOut().map(what -> ": " + what).orElse(""));
            }
            relations.leftOut().ifPresent(what -> census.note("The input " + what + "."));
            relations.leftOutCounts().forEach(census::putForAll);
        }
    }

    static void noteVariety(String workload, long pages, Census census) {
        if (pages < VARIETY) {
            census.note("The workload " + workload + " has only " + Words.count(pages, "page") + ". With fewer than "
                    + VARIETY + " the CPU learns their branches, so timings look better than they are.");
        }
    }
}
