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
import pagedyno.corpus.Updates;
import pagedyno.result.Json;
import pagedyno.result.Row;
import pagedyno.result.Run;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class CommandsTest {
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
    void theMaskEncoderWritesNoMoreThanLz() {
        List<Row> rows = Cli.result(out, "delta --sizes-only --op encode").rows();
        ToDoubleBiFunction<String, List<String>> bytes = (impl, workloads) -> rows.stream()
                .filter(row -> row.impl().equals(impl) && workloads.contains(row.workload()))
                .mapToDouble(row -> row.metric("recordBytes"))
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

    static List<Path> goldenResults() throws IOException {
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
        ((ObjectNode) run.get("environment")).put("jdk", "another");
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
        assertThat(slower.out()).contains("unpaired", "the JDK differs");
        assertThat(Cli.run("compare --fail-if-slower --out", out, after, before).status())
                .isZero();
    }
}
