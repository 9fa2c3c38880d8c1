package pagedyno.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import pagedyno.harness.report.Best;
import pagedyno.harness.report.Chart;
import pagedyno.harness.report.Section;
import pagedyno.harness.report.Table;
import pagedyno.harness.result.Binding;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Json;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.NumberText;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.RowBuilder;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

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

    static List<Path> runs() throws IOException {
        try (Stream<Path> folders = Files.list(RUNS)) {
            return Stream.concat(folders.filter(Files::isDirectory).sorted(), CommandsTest.goldenResults().stream())
                    .toList();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"codec", "hash", "chunk", "delta", "buffer", "hot"})
    void aDefaultRunFitsAScreenAndExplainsItself(String suite) {
        String screen = Cli.run("report --out", out, RUNS.resolve(suite)).out();
        assertThat(screen.lines())
                .hasSizeLessThanOrEqualTo(50)
                .allMatch(line -> line.length() <= 100)
                .noneMatch(line -> line.contains(" - "));
        assertThat(section(suite).conclusion()).hasSizeBetween(1, 4);
        // The title of that table explains its columns.
        assertThat(section(suite).tables())
                .filteredOn(table -> !table.title().matches("What the JVM costs.*"))
                .flatMap(Table::columns)
                .allMatch(column -> column.header().isEmpty() || screen.contains("\n" + column.name() + "  "));
        assertThat(Cli.run("report --detail --out", out, RUNS.resolve(suite)).out())
                .contains("allocated")
                .hasSizeGreaterThan(screen.length());
    }

    @Test
    void eachCodecStandsUnderItsPeerWithTheStoredRatioAndItsFlameGraphs() {
        Section codec = section("codec");
        for (Row row : Lists.where(codec.run().rows(), row -> row.speedup() != null)) {
            assertThat(codec.tables().getFirst().lines())
                    .filteredOn(line ->
                            line.group().equals("against " + row.speedup().over())
                                    && line.cells().getFirst().text().equals(row.impl()))
                    .flatMap(Table.Line::cells)
                    .anyMatch(cell -> cell.text()
                            .equals(NumberText.withMargin(row.speedup().ratio())))
                    .anyMatch(
                            cell -> row.profile().equals(cell.link()) && Files.exists(Path.of(codec.url(cell.link()))));
        }
    }

    @ParameterizedTest
    @MethodSource("runs")
    void noTwoHeadingsAreAlike(Path run) {
        for (Section section : Section.of("", Json.read(run), run, Views::of)) {
            assertThat(Stream.concat(
                                    section.allTables().stream().map(Table::title),
                                    section.charts().stream().map(Chart::title))
                            .filter(title -> !title.isEmpty()))
                    .doesNotHaveDuplicates();
        }
    }

    @Test
    void rowsThatCannotBeToldApartShareTheirPlace() {
        BiFunction<String, List<Double>, Row> row =
                (name, nanos) -> new RowBuilder(new Case("codec", name, "compress", "", new TreeMap<>()))
                        .binding(Binding.JAVA)
                        .times(nanos, nanos)
                        .build();
        Row first = row.apply("a", List.of(10.0, 11.0, 10.0, 11.0));
        Row half = row.apply("c", List.of(20.0, 22.0, 20.0, 22.0));
        assertThat(Best.fastest("Fastest", List.of(half, first)))
                .contains("Fastest: a (Java), 2.00x ±0.0% the speed of c.");
        assertThat(Best.fastest("Fastest", List.of(half, first, row.apply("b", List.of(11.0, 10.5, 11.0, 10.5)))))
                .contains("Fastest: a and b, too close to tell apart.");
        assertThat(Best.fastest("Fastest", List.of(first))).isEmpty();
        Row noisy = row.apply("noisy", List.of(2.0, 40.0, 2.0, 40.0));
        assertThat(Best.fastest("Fastest", List.of(noisy, first, half)))
                .contains("Fastest: noisy and a, too close to tell apart.");
    }

    @Test
    void otherFilesAreNoPagesAndCountingWarnsOfNoTimings() {
        assertThat(Cli.run(
                                "codec --sizes-only --impl lz4-pure,lz4-native --input pom.xml --param cut=4KB,16KB --detail --out",
                                out)
                        .out())
                .contains("blocks of up to 4KB", "blocks of up to 16KB")
                .doesNotContain(" page", "hole", "timing");
        Cli.run("codec --input pom.xml --out", out).failedWith(1, "holds no PostgreSQL pages", "--param cut=");
    }

    @Test
    void noFullPageWritesIsMarkedUnsafeAndNeverWins() {
        Section fpw = section("live-fpw");
        assertThat(fpw.conclusion().getFirst()).contains("least WAL").doesNotContain("off");
        assertThat(fpw.charts().getFirst().title()).isEqualTo("WAL written");
        assertThat(fpw.charts().getFirst().svg(590)).contains("off (unsafe)");
        assertThat(fpw.run().rows().stream().map(Row::speedup).filter(Objects::nonNull))
                .isNotEmpty()
                .allMatch(ratio -> ratio.over().equals("on"));
    }

    @Test
    void severalValuesOfAParameterGetACurveAndAreAllInTheConclusion() {
        assertThat(chart("buffer", "Time by sharedBuffers").series())
                .isNotEmpty()
                .allSatisfy(
                        line -> assertThat(line.points()).map(Chart.Point::x).contains(128.0, 1024.0));
        assertThat(section("buffer").conclusion().getFirst()).contains("=128MB", "=1GB");
    }

    @ParameterizedTest
    @ValueSource(strings = {"codec", "hash", "chunk", "delta", "buffer", "hot"})
    void eachSuiteSaysWhatPostgresDoesAndAMailLeadsWithTheConclusion(String suite) {
        assertThat(section(suite).heading().getFirst()).containsPattern("PostgreSQL('s| itself)");
        assertThat(Cli.run("report --format mail --out", out, RUNS.resolve(suite))
                        .out()
                        .replace('\n', ' '))
                .containsSubsequence(section(suite).conclusion().getFirst(), "runs as");
    }

    @Test
    void aMeanOfWorkloadsIsNotNamedAfterTheFirst() {
        assertThat(String.join(" ", section("delta-all").conclusion()))
                .contains("with 15 workloads", "with sweep")
                .doesNotContain("ten-tiny-all");
    }

    @Test
    void theDeviceChartHasFewLinesAndAComparisonOneAt1x() {
        assertThat(chart("codec", "Time to compress and write").series())
                .filteredOn(line -> line.style() == Chart.Style.LINE)
                .hasSizeBetween(3, 8);
        assertThat(chart("compare-c", "Speed").series())
                .anyMatch(line -> line.name().equals("1x"));
    }

    private Path variant(String name, String field, Object value) throws IOException {
        JsonNode run = Json.MAPPER.readTree(RUNS.resolve("codec/summary.json"));
        ((ObjectNode) run.get("environment"))
                .put("commit", "abcdef012345")
                .put("date", "2099-01-01T00:00:00Z")
                .putPOJO(field, value);
        return Files.writeString(out.resolve(name + ".json"), run.toString());
    }

    @Test
    void runsAreComparedOnlyWhereProcessorInputAndFlagsAgree() throws IOException {
        Function<Path, String> beside = other ->
                Cli.run("report --out", out, RUNS.resolve("codec"), other).out();
        assertThat(beside.apply(variant(
                        "later", "cores", section("codec").run().environment().cores())))
                .contains("by commit", "no ratio left its interval")
                .doesNotContain("Warning");
        assertThat(out.resolve("report.html"))
                .content()
                .containsPattern("<li>.*later.json, "
                        + section("codec").run().environment().processor());
        assertThat(beside.apply(variant("cpu", "cpuModel", "AuthenticAMD 99/1")))
                .doesNotContain("by commit");
        assertThat(beside.apply(variant("input", "inputDigest", "other"))).doesNotContain("by commit");
        assertThat(beside.apply(variant("flags", "forkArguments", List.of("-XX:UseAVX=2"))))
                .doesNotContain("by commit");
        assertThat(beside.apply(variant("old", "cpuModel", null))).doesNotContain("by commit");
    }

    @Test
    void theJsonOfSeveralRunsMislabelsAndDropsNothing() throws IOException {
        List<Path> files = CommandsTest.goldenResults();
        String json = Cli.run(Stream.concat(Stream.of("report --format json --out", out), files.stream())
                        .toArray())
                .out();
        JsonNode joined = Json.MAPPER.readTree(json);
        assertThat(joined.get("runs"))
                .containsExactlyElementsOf(
                        files.stream().map(Json.MAPPER::readTree).toList());
        assertThat(joined.at("/environment/command").isNull()).isTrue();
        assertThat(joined.get("rows"))
                .allMatch(row -> Json.read(Path.of(row.get("run").asString())).rows().stream()
                        .anyMatch(own -> own.impl().equals(row.get("impl").asString())));
        assertThat(Json.readAll(Files.writeString(out.resolve("joined.json"), json)))
                .isEqualTo(files.stream().map(Json::read).toList());
    }
}
