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
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.host.Progress;
import pagedyno.harness.host.Watchdog;
import pagedyno.harness.report.Format;
import pagedyno.harness.report.HtmlReport;
import pagedyno.harness.report.Section;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Readers;
import pagedyno.harness.result.Run;
import pagedyno.harness.result.RunFolder;
import pagedyno.harness.result.WholeFiles;
import picocli.CommandLine.Option;

/** Where a result goes. */
final class OutputOptions {
    static final Path RESULTS = Path.of("jmh-results");

    @Option(names = "--format", paramLabel = "FORMAT", description = "What to print: ${COMPLETION-CANDIDATES}.")
    Format format = Format.TABLE;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "The run's folder. Default: jmh-results/TIMESTAMP-SUITE.")
    @Nullable
    Path out;

    @Option(names = "--detail", description = "Print every table, not only the main one.")
    boolean detail;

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
    void keepingEvidence(Path planned, Runnable work) {
        try {
            work.run();
        } catch (Failure e) {
            Optional<byte[]> block = Watchdog.takeBlock();
            if (block.isEmpty()) {
                throw e;
            }
            Path folder = claim(planned);
            new RunFolder(folder, Readers.OWNER_ALONE)
                    .storeBeside(Map.of(Watchdog.BLOCK, block.orElseThrow()), _ -> {});
            throw new Failure(e.getMessage() + "; the block is in " + folder.resolve(Watchdog.BLOCK));
        }
    }

    /** Stores a run and prints it. */
    void publish(Session session, Run run, Path planned, Map<String, String> moreFiles) {
        publish(session, run, planned, moreFiles, Readers.AS_THE_UMASK_SAYS);
    }

    void publish(Session session, Run run, Path planned, Map<String, String> moreFiles, Readers readers) {
        Path folder = claim(planned);
        Map<String, String> files = new TreeMap<>(moreFiles);
        List<Section> sections;
        try {
            sections = Section.of(folder.toString(), run, Path.of(""), Views::of);
            files.putAll(new HtmlReport(sections).files());
        } finally {
            // Minutes of measuring must not be lost to a fault in showing them.
            new RunFolder(folder, readers).storeRun(run, files, session.progress()::say);
        }
        print(session, run, sections, folder);
        sayWhere(session, folder);
    }

    void print(Session session, Object json, List<Section> sections, Path folder) {
        if (!format.showsRemarks()) {
            sections.stream()
                    .flatMap(section -> Stream.concat(section.lead().warnings().stream(), section.remarks().stream()))
                    .forEach(session.progress()::say);
        }
        String more = format == Format.TABLE
                ? "More: " + (detail ? "" : "--detail, or ") + folder.resolve(RunFolder.REPORT) + "\n"
                : "";
        session.out().writeBytes((format.render(json, sections, detail) + more).getBytes(UTF_8));
        session.out().flush();
    }

    /** On a terminal, the table's last line has said it. */
    void sayWhere(Session session, Path folder) {
        if (format != Format.TABLE || !Boolean.getBoolean(Progress.TERMINAL)) {
            session.progress().say("wrote " + folder.resolve(RunFolder.REPORT));
        }
    }
}
