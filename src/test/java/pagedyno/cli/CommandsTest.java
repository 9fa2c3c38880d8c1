package pagedyno.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import pagedyno.bench.Suites;
import pagedyno.bench.codec.CodecMetric;
import pagedyno.bench.delta.DeltaMetric;
import pagedyno.harness.result.CommonMetric;
import pagedyno.harness.result.Json;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.Run;
import pagedyno.input.corpus.Updates;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

public class CommandsTest {
    private static final Path GOLDEN = Path.of("src/test/resources/golden/results-v1");

    @TempDir
    Path out;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "codec --param blocks=1,4 --param hole=keep --workload btree",
                "hash --workload tuples,toast",
                "chunk --workload random --param meanSize=8,8192",
                "delta --workload all --param minRow=0,128",
                "hot --param snapshot=held --param fillfactor=90",
                "buffer --workload all --op all --param sharedBuffers=128MB"
            })
    void everySuiteVerifiesAndCountsWithoutTiming(String command) {
        Run run = Cli.result(out, command, "--sizes-only");
        assertThat(run.unavailable()).isEmpty();
        assertThat(run.rows())
                .isNotEmpty()
                .allMatch(row ->
                        row.binding() != null && !row.timed() && row.metrics().get("cpuPercent") == null);
        assertThat(out.resolve("report.html")).isNotEmptyFile();
    }

    @Test
    void allListAndWalRunToTheirEnds() {
        List<String> suites =
                Suites.all().stream().map(suite -> suite.catalogue().suite()).toList();
        assertThat(Cli.result(out, "all --sizes-only").parts())
                .extracting(Run::suite)
                .isEqualTo(suites);
        assertThat(Json.MAPPER.readTree(Cli.run("list --format json").out()).findValuesAsString("suite"))
                .isEqualTo(suites);
        assertThat(Cli.result(out, "wal src/test/resources/wal/pg17-crash --sizes-only")
                        .details())
                .containsEntry("postgresVersion", 17);
        assertThat(Json.read(out.resolve("earlier-1")).suite()).isEqualTo("all");
    }

    @Test
    void levelsTradeSizeForWork() {
        assertThat(Cli.result(
                                out,
                                "codec --sizes-only --op compress --workload catalog --impl zstd:19,zstd:-5,lz4fast:8")
                        .rows())
                .extracting(row -> row.metric(CommonMetric.OUTPUT_BYTES))
                .isSorted()
                .doesNotHaveDuplicates()
                .hasSize(3);
        assertThat(Cli.result(out, "codec --sizes-only --op compress --workload catalog --impl lz4hc:9,lz4fast:1")
                        .rows())
                .extracting(row -> row.metric(CommonMetric.OUTPUT_BYTES))
                .isSorted()
                .doesNotHaveDuplicates();
    }

    @Test
    void anyFileCanBeCut() throws IOException {
        long bytes = Files.size(Path.of("pom.xml"));
        assertThat(Cli.result(
                                out,
                                "codec --sizes-only --op compress --impl lz4-pure --input pom.xml --param cut=file,1000")
                        .rows())
                .extracting(row ->
                        List.of((long) row.metric(CodecMetric.PAGES), (long) row.metric(CommonMetric.INPUT_BYTES)))
                .containsExactly(List.of(1L, bytes), List.of(Math.ceilDiv(bytes, 1000), bytes));
    }

    @ParameterizedTest
    @MethodSource("goldenResults")
    void aMailHasShortLinesAndSaysHowToRepeatTheRun(Path file) {
        String mail = Cli.run("report --format mail --out", out, file).out();
        assertThat(mail.lines()).allMatch(line -> line.length() <= 72);
        assertThat(mail).contains("Machine: ", "Versions: ", "Input: ");
        assertThat(mail.replace("\\\n", ""))
                .contains(Json.read(file).environment().command());
    }

    @Test
    void severalRunsOfASuiteShowEachRatioByCommit() throws IOException {
        JsonNode run = Json.MAPPER.readTree(GOLDEN.resolve("codec.json"));
        ((ObjectNode) run.get("environment")).put("cpuModel", "AuthenticAMD 25/1");
        Path first = Files.writeString(out.resolve("first.json"), run.toString());
        ((ObjectNode) run.get("environment")).put("commit", "abcdef012345").put("date", "2099-01-01T00:00:00Z");
        Path second = Files.writeString(out.resolve("later.json"), run.toString());
        assertThat(Cli.run("report --out", out, second, first).out())
                .containsPattern("by commit\n.* abcdef0\n.*2099-01-01\n");
        assertThat(Cli.run("report --format csv --out", out, second, first).out())
                .contains(",run,date,commit\n", "later.json,2099-01-01T00:00:00Z,abcdef012345\n");
    }

    @Test
    void theMaskEncoderWritesNoMoreThanLz() {
        List<Row> rows = Cli.result(out, "delta --sizes-only --op encode").rows();
        ToDoubleBiFunction<String, List<String>> bytes = (impl, workloads) -> rows.stream()
                .filter(row -> row.impl().equals(impl) && workloads.contains(row.workload()))
                .mapToDouble(row -> row.metric(DeltaMetric.RECORD_BYTES))
                .sum();
        assertThat(bytes.applyAsDouble("delta-prefix", Updates.OF_2013)).isEqualTo(78 + 80 + 168 + 168 + 84);
        for (List<String> workloads : List.of(Updates.OF_2013, Updates.OTHERS)) {
            assertThat(bytes.applyAsDouble("delta-mask", workloads))
                    .isLessThanOrEqualTo(bytes.applyAsDouble("delta-lz", workloads));
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "codec --impl nothing | 2 | nothing",
                "codec --param blocks=0 | 2 | blocks",
                "codec --param colour=red | 2 | colour",
                "codec --wrong | 2 | --wrong",
                "codec --impl zstd:23 | 2 | to 22",
                "codec --param cut=file | 2 | --input",
                "codec --impl absent.c | 1 | absent.c: no such file",
                "compare lz4-pure | 2 | --against",
                "codec --impl java.lang.String | 2 | does not implement",
                "hot --input pom.xml | 2 | takes no --input",
                "buffer --param sharedBuffers=8TB | 1 | of memory",
                "compare lz4-pure delta-lz | 2 | different suites",
                "wal . --sample 0 | 2 | --sample",
                "live fpw --pg-bin src | 1 | holds no program",
                "live hot --pg-bin a --pg-bin b --pg-bin c | 2 | one build or two"
            })
    void aMistakeGetsOneLine(String command, int status, String cause) {
        Cli.run(command, "--out", out).failedWith(status, cause);
    }

    public static List<Path> goldenResults() throws IOException {
        try (Stream<Path> files = Files.list(GOLDEN)) {
            return files.sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("goldenResults")
    void aStoredResultOpensWhole(Path file) {
        assertThat(Json.MAPPER.readTree(
                        Cli.run("report --format json --out", out, file).out()))
                .isEqualTo(Json.MAPPER.readTree(file));
        assertThat(Cli.run("report --format markdown --out", out, file).out()).contains("|---");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "\"format\" : 1 | \"format\" : 2 | newer",
                "\"rows\" : [ | \"rows\" : [ { | damaged",
                "\"impl\" | \"other\" | damaged"
            })
    void aDamagedOrNewerResultGetsOneLine(String good, String bad, String cause) throws IOException {
        Path file = Files.writeString(
                out.resolve("summary.json"),
                Files.readString(GOLDEN.resolve("codec.json")).replace(good, bad));
        Cli.run("report --out", out, file).failedWith(1, file.toString(), cause);
        Cli.run("compare --out", out, file, file).failedWith(1, file.toString(), cause);
    }

    @Test
    void storedRunsAreComparedUnpairedAndCanFailABuild() {
        Path before = GOLDEN.resolve("codec.json");
        JsonNode run = Json.MAPPER.readTree(before);

        run.get("rows")
                .forEach(row -> ((ObjectNode) row)
                        .putPOJO(
                                "forkCpuNanosPerOp",
                                row.path("forkCpuNanosPerOp")
                                        .valueStream()
                                        .map(nanos -> 1000 * nanos.asDouble())
                                        .toList()));
        Path after = out.resolve("slower.json");
        Json.MAPPER.writeValue(after, run);
        Cli slower = Cli.run("compare --fail-if-slower --out", out, before, after);
        assertThat(slower.status()).isEqualTo(3);
        assertThat(slower.out()).contains("unpaired", "is slower in B");
        assertThat(Cli.run("compare --fail-if-slower --out", out, after, before).status())
                .isZero();
        assertThat(Cli.run("compare --fail-unless-within 5 --out", out, after, before)
                        .status())
                .isZero();
        Cli gate = Cli.run("compare --fail-unless-within 5% --out", out, before, after);
        assertThat(gate.status()).isEqualTo(3);
        assertThat(gate.out()).contains("too slow", "needs over 5% more time");
    }

    @Test
    void aGateFailsOnWhatItCannotDecide() {
        Path run = GOLDEN.resolve("codec.json");
        Cli gate = Cli.run("compare --fail-unless-within 0.01 --out", out, run, run);
        assertThat(gate.status()).isEqualTo(3);
        assertThat(gate.out()).contains("undecided", "did not decide it");
        assertThat(Json.read(out).details()).containsEntry("cleared", false);
    }

    @ParameterizedTest
    @ValueSource(strings = {"--fail-if-slower", "--fail-if-larger=1", "--fail-unless-within=100000"})
    void aRowThatOneStoredSideLacksIsNamedAndFailsAGate(String gate) {
        Path whole = GOLDEN.resolve("codec.json");
        JsonNode run = Json.MAPPER.readTree(whole);
        ((ArrayNode) run.get("rows")).removeIf(row -> row.get("impl").asString().equals("lz4-pure"));
        Path part = out.resolve("part.json");
        Json.MAPPER.writeValue(part, run);
        assertThat(Cli.run("compare", gate, "--out", out, whole, whole).status())
                .isZero();
        for (Cli call : List.of(
                Cli.run("compare", gate, "--out", out, whole, part),
                Cli.run("compare", gate, "--out", out, part, whole))) {
            assertThat(call.status()).isEqualTo(3);
            assertThat(call.out()).contains("Not compared: lz4-pure compress");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "/environment, jdk, the JDK differs",
        "/environment, cpu, the machine differs",
        "/environment, date, the processor may differ",
        "/rows/0/metrics, inputBytes, different input",
        "/rows/0/metrics, unverified, was not verified",
        "/rows/0/metrics, unsettled, never settled"
    })
    void aStoredRunThatDiffersInMoreThanCodeGetsNoVerdictAndPassesNoGate(String object, String field, String cause) {
        Path stored = GOLDEN.resolve("codec.json");
        JsonNode run = Json.MAPPER.readTree(stored);
        ((ObjectNode) run.at(object)).putPOJO(field, object.equals("/environment") ? "another" : 1);
        Path other = out.resolve("other.json");
        Json.MAPPER.writeValue(other, run);

        for (String gate : List.of("--fail-if-slower", "--fail-if-larger=1", "--fail-unless-within=100000")) {
            assertThat(Cli.run("compare", gate, "--out", out, stored, other).status())
                    .isEqualTo(3);
            Row row = Json.read(out).rows().getFirst();
            assertThat(row.notCompared()).contains(cause);
            assertThat(row.verdict()).isNull();
            assertThat(row.metrics()).isEmpty();
        }
    }
}
