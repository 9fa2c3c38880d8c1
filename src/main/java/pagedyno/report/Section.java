package pagedyno.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import pagedyno.result.Failure;
import pagedyno.result.Run;

/** One run of one suite, ready to show. */
public record Section(
        String label,
        Run run,
        List<String> findings,
        List<Table> tables,
        String legend,
        List<Chart> charts,
        List<Table> moreTables,
        List<Link> flameGraphs) {

    private static final Map<String, SuiteView> VIEWS = Map.of(
            "codec",
            new CodecView(),
            "hash",
            new HashView(),
            "chunk",
            new ChunkView(),
            "delta",
            new DeltaView(),
            "buffer",
            new BufferView(),
            "hot",
            new HotView(),
            "compare",
            new CompareView(),
            "wal",
            new WalView(),
            "live",
            new LiveView());

    public record Link(String text, String target) {}

    /** {@code toRunFolder} leads from the report's folder to the run's, from where its flame graphs are linked. */
    public static List<Section> of(String label, Run whole, Path toRunFolder) {
        List<Section> sections = new ArrayList<>();
        for (Run run : whole.parts()) {
            SuiteView view = VIEWS.get(run.suite());
            if (view == null) {
                throw new Failure(label + ": this pagedyno knows no suite '" + run.suite() + "'");
            }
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
                    view.findings(run),
                    view.tables(run),
                    view.legend(run),
                    charts,
                    view.moreTables(run),
                    links));
        }
        return sections;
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
