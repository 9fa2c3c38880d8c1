package pagedyno.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import pagedyno.harness.report.History;
import pagedyno.harness.report.HtmlReport;
import pagedyno.harness.report.Section;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Json;
import pagedyno.harness.result.Readers;
import pagedyno.harness.result.Run;
import pagedyno.harness.result.RunFolder;
import pagedyno.harness.result.SeveralRuns;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Shows stored runs again, together. */
@Command(name = "report", description = "One HTML report, and the tables, from stored runs.", sortOptions = false)
final class ReportCommand implements Runnable {
    private final Session session;

    @Parameters(paramLabel = "RUN", description = "A run's folder or summary.json. Default: the newest in jmh-results.")
    List<Path> paths = new ArrayList<>();

    @Mixin
    OutputOptions output = new OutputOptions();

    ReportCommand(Session session) {
        this.session = session;
    }

    @Override
    public void run() {
        Path planned = output.plan("report");
        List<Map.Entry<String, Run>> runs = new ArrayList<>();
        List<Section> sections = new ArrayList<>();
        List<Path> sources = paths.isEmpty() ? List.of(newest()) : paths;
        for (Path path : sources) {
            Path runFolder =
                    requireNonNull(Json.summaryOf(path).toAbsolutePath().getParent());
            Path toRunFolder = planned.toAbsolutePath().normalize().relativize(runFolder.normalize());
            for (Run run : Json.readAll(path)) {
                sections.addAll(Section.of(path.toString(), run, toRunFolder, Views::of));
                runs.add(Map.entry(path.toString(), run));
            }
        }
        sections.addAll(0, History.of(sections));
        Path folder = output.claim(planned);
        Map<String, byte[]> files = new TreeMap<>();
        new HtmlReport(sections).files().forEach((name, text) -> files.put(name, text.getBytes(UTF_8)));
        new RunFolder(folder, Readers.like(sources.stream().map(Json::summaryOf).toList()))
                .storeBeside(files, session.progress()::say);
        output.print(session, runs.size() == 1 ? runs.getFirst().getValue() : SeveralRuns.json(runs), sections, folder);
        output.sayWhere(session, folder);
    }

    private static Path newest() {
        try (Stream<Path> files = Files.walk(OutputOptions.RESULTS, 3)) {
            return files.filter(file -> file.endsWith(Json.SUMMARY))
                    .max(Comparator.comparingLong(file -> file.toFile().lastModified()))
                    .orElseThrow(() -> new Failure(OutputOptions.RESULTS + ": holds no run"));
        } catch (IOException e) {
            throw Failure.of(OutputOptions.RESULTS, e);
        }
    }
}
