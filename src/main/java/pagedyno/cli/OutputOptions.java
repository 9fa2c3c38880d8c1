package pagedyno.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import pagedyno.host.Evidence;
import pagedyno.host.Progress;
import pagedyno.report.Format;
import pagedyno.report.HtmlReport;
import pagedyno.report.Section;
import pagedyno.result.Failure;
import pagedyno.result.Json;
import pagedyno.result.Run;
import pagedyno.result.WholeFiles;
import picocli.CommandLine.Option;

/** Where a result goes. */
final class OutputOptions {
    static final Path RESULTS = Path.of("jmh-results");
    private static final List<String> RUN_FILES =
            List.of(Json.SUMMARY, "report.html", "chart.svg", "jmh.json", "catalog.json");

    @Option(names = "--format", paramLabel = "FORMAT", description = "Standard output: ${COMPLETION-CANDIDATES}.")
    Format format = Format.TABLE;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "The run's folder. Default: jmh-results/TIMESTAMP-SUITE.")
    @Nullable
    Path out;

    /** Returns the folder that the run will get, and refuses one that cannot be written. Nothing is made yet. */
    Path plan(String suite) {
        String stamp = DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss", Locale.ROOT)
                .format(LocalDateTime.now(ZoneId.systemDefault()));
        Path folder = out != null ? out : RESULTS.resolve(stamp + "-" + suite);
        WholeFiles.checkWritable(folder);
        return folder;
    }

    /** Makes the planned folder, or a numbered one where another run started in the same second. */
    Path claim(Path planned) {
        try {
            if (out != null) {
                return Files.createDirectories(planned);
            }
            Files.createDirectories(RESULTS);
            for (int number = 1; ; number++) {
                try {
                    return Files.createDirectory(number == 1 ? planned : Path.of(planned + "-" + number));
                } catch (FileAlreadyExistsException taken) {
                    // The next number may be free.
                }
            }
        } catch (IOException e) {
            throw Failure.of(planned, e);
        }
    }

    /** Where the work fails on a block, the run's folder gets that block and nothing else. */
    <T> T keepingEvidence(Path planned, Supplier<T> work) {
        try {
            return work.get();
        } catch (Failure e) {
            throw Evidence.moveBlock(() -> claim(planned))
                    .map(file -> new Failure(e.getMessage() + "; the block is in " + file))
                    .orElse(e);
        }
    }

    /** A script may name one folder again and again, and must lose no run by that. */
    private static void moveEarlierRunAside(Path folder, Progress progress) {
        if (!Files.exists(folder.resolve(Json.SUMMARY))) {
            return;
        }
        Path aside = IntStream.iterate(1, number -> number + 1)
                .mapToObj(number -> folder.resolve("earlier-" + number))
                .filter(Files::notExists)
                .findFirst()
                .orElseThrow();
        try {
            Files.createDirectory(aside);
            for (String name : RUN_FILES) {
                if (Files.exists(folder.resolve(name))) {
                    Files.move(folder.resolve(name), aside.resolve(name));
                }
            }
        } catch (IOException e) {
            throw Failure.of(aside, e);
        }
        progress.say("moved the run that was there to " + aside);
    }

    /** Prints a run and stores it. The summary goes last, so a folder that has one is whole. */
    void publish(Session session, Run run, Path planned, Map<String, String> moreFiles) {
        Path folder = claim(planned);
        List<Section> sections = Section.of(folder.toString(), run, Path.of(""), Views::of);
        moveEarlierRunAside(folder, session.progress());
        print(session, run, sections);
        moreFiles.forEach((name, text) -> WholeFiles.write(folder.resolve(name), text));
        new HtmlReport(sections).write(folder);
        WholeFiles.write(folder.resolve(Json.SUMMARY), Json.text(run));
        session.progress().say("wrote " + folder.resolve("report.html"));
    }

    void print(Session session, Run run, List<Section> sections) {
        if (!format.showsRemarks()) {
            sections.forEach(section -> section.remarks().forEach(session.progress()::say));
        }
        session.out().writeBytes(format.render(run, sections).getBytes(UTF_8));
        session.out().flush();
    }
}
