package pagedyno.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import pagedyno.report.Chart;
import pagedyno.report.Section;
import pagedyno.result.Environment;
import pagedyno.result.Json;
import pagedyno.result.NumberText;
import pagedyno.result.Row;

/** What a reader is told about the reference runs. */
class ViewsTest {
    private static final Path RUNS = Path.of("jmh-results/reference");

    @TempDir
    Path out;

    private static Section section(String name) {
        Path run = RUNS.resolve(name);
        return Section.of(name, Json.read(run), run, Views::of).getFirst();
    }

    private static Chart chart(String run, String title) {
        return section(run).charts().stream()
                .filter(chart -> chart.title().startsWith(title))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void theHeadlineHasWinsAndLosses() {
        assertThat(section("codec").findings())
                .anyMatch(line -> line.matches("Java compresses faster in .*page-fast.*slower in .*lz4-pure.*"));
    }

    @Test
    void eachProfiledRowLinksToItsFlameGraph() {
        assertThat(section("codec").flameGraphs())
                .hasSameSizeAs(section("codec").run().rows().stream()
                        .filter(Row::timed)
                        .toList())
                .allMatch(link -> Files.exists(Path.of(link.target())));
    }

    @Test
    void noFullPageWritesIsMarkedUnsafeAndNeverWins() {
        Section fpw = section("live-fpw");
        assertThat(fpw.findings().getFirst()).contains("least WAL").doesNotContain("off");
        assertThat(fpw.charts().getFirst().title()).isEqualTo("WAL written");
        assertThat(fpw.charts().getFirst().svg(590)).contains("off (unsafe)");
        assertThat(fpw.run().rows().stream().map(Row::speedup).filter(Objects::nonNull))
                .isNotEmpty()
                .allMatch(ratio -> ratio.over().equals("on"));
    }

    @Test
    void theBufferChartsCaptionComesFromItsData() {
        Chart chart = chart("buffer", "Time to drop");
        assertThat(chart.series())
                .isNotEmpty()
                .allSatisfy(line -> assertThat(chart.caption())
                        .contains(line.name() + " "
                                + NumberText.fixed(
                                        line.points().getLast().y()
                                                / line.points().getFirst().y(),
                                        1) + "x"));
    }

    @Test
    void theDeviceChartHasFewLinesAndAComparisonOneAt1x() {
        assertThat(chart("codec", "Time to compress and write").series())
                .filteredOn(line -> line.style() == Chart.Style.LINE)
                .hasSizeBetween(3, 8);
        assertThat(chart("compare-c", "Speed").series())
                .anyMatch(line -> line.name().equals("1x"));
    }

    @Test
    void aJoinedReportTellsItsRunsApartAndSaysWhatElseChanged() {
        assertThat(Cli.run("report --out", out, RUNS.resolve("codec-real"), RUNS.resolve("codec-scalar"))
                        .status())
                .isZero();
        Environment scalar = section("codec-scalar").run().environment();
        assertThat(out.resolve("report.html"))
                .content()
                .containsPattern("<li>.*codec.*%s.*%s.*vectors=false"
                        .formatted(scalar.date().substring(0, 10), scalar.commit()))
                .containsPattern("left their intervals.*JVM flags");
    }
}
