package pagedyno.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import pagedyno.result.Environment;
import pagedyno.result.Failure;
import pagedyno.result.NumberText;
import pagedyno.result.Run;

/** One run of one suite, ready to show. */
public record Section(
        String label,
        Run run,
        List<String> lead,
        List<String> findings,
        List<Table> tables,
        String legend,
        List<Chart> charts,
        List<Table> moreTables,
        List<Link> flameGraphs) {

    public record Link(String text, String target) {}

    /** {@code toRunFolder} leads from the report's folder to the run's, from where its flame graphs are linked. */
    public static List<Section> of(
            String label, Run whole, Path toRunFolder, Function<String, Optional<SuiteView>> views) {
        try {
            return ofParts(label, whole, toRunFolder, views);
        } catch (Failure e) {
            throw e;
        } catch (RuntimeException e) {
            throw new Failure(
                    label + ": its summary.json cannot be shown, and may have been edited: " + Failure.rootCause(e));
        }
    }

    private static List<Section> ofParts(
            String label, Run whole, Path toRunFolder, Function<String, Optional<SuiteView>> views) {
        List<Section> sections = new ArrayList<>();
        for (Run run : whole.parts()) {
            SuiteView view = views.apply(run.suite())
                    .orElseThrow(() -> new Failure(label + ": this pagedyno knows no suite '" + run.suite() + "'"));
            List<Link> links = run.rows().stream()
                    .filter(row -> row.profile() != null)
                    .map(row -> new Link(
                            String.join(
                                            " ",
                                            row.impl(),
                                            row.op(),
                                            String.join(" ", row.key().distinctionsAmong(run.cases())))
                                    .strip(),
                            url(toRunFolder
                                    .resolve(requireNonNull(row.profile()))
                                    .normalize())))
                    .toList();
            List<Chart> charts =
                    view.charts(run).stream().filter(Chart::hasData).toList();
            sections.add(new Section(
                    label,
                    run,
                    view.lead(run),
                    view.findings(run),
                    view.tables(run),
                    view.legend(run),
                    charts,
                    Stream.concat(view.moreTables(run).stream(), hotLines(run)).toList(),
                    links));
        }
        return sections;
    }

    private static Stream<Table> hotLines(Run run) {
        List<List<String>> lines = run.rows().stream()
                .flatMap(row -> row.hotLines().stream()
                        .limit(3)
                        .map(line -> List.of(
                                row.impl() + " " + row.op(),
                                line.file() + ":" + line.line(),
                                NumberText.percent(line.percent() / 100))))
                .toList();
        return lines.isEmpty()
                ? Stream.empty()
                : Stream.of(new Table("The hottest lines", List.of("row", "line", "samples"), 2, lines));
    }

    /** What tells this run from others in one report: its date, its commit and its arguments. */
    public String subtitle() {
        Environment environment = run.environment();
        return run.rows().isEmpty()
                ? label
                : environment.date().replaceFirst("T(\\d+:\\d+).*", " $1") + ", commit "
                        + requireNonNullElse(environment.commit(), "unknown") + ", "
                        + environment
                                .command()
                                .replaceFirst("^(\\./run\\.sh|java -jar \\S+) ", "")
                                .replaceAll(" --(out|profile-dir)[ =]\\S+", "");
    }

    /** Always relative, so that no stored name can turn into a scheme. */
    private static String url(Path path) {
        return "./"
                + URLEncoder.encode(path.toString(), UTF_8).replace("+", "%20").replace("%2F", "/");
    }

    public List<Table> allTables() {
        return Stream.concat(tables.stream(), moreTables.stream()).toList();
    }

    /** The notes, and what could not run. */
    public List<String> remarks() {
        return Stream.concat(
                        run.notes().stream(),
                        run.unavailable().stream().map(row -> row.impl() + " is unavailable: " + row.reason()))
                .toList();
    }
}
