package pagedyno.harness.profile;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import pagedyno.cli.Jar;
import pagedyno.harness.result.CommonMetric;
import pagedyno.harness.result.Metric;
import pagedyno.harness.result.Run;
import pagedyno.support.Programs;

/** What {@code --asm} says of small loops whose machine code is known. */
@Tag("long")
class AssemblyIT {
    /** A codec that refuses every block, after it has run a loop over it. */
    private static final String CODEC = """
            public class NAME implements pagedyno.codec.BlockCodec {
                public static long sink;
                public static volatile int limit = 20000;
                public int maxCompressedLength(int n) { return n; }
                public void decompress(byte[] s, int from, int n, byte[] t, int to, int m) {}
                public int compress(byte[] s, int from, int n, byte[] t, int to) { long sum = 0; LOOP sink = sum; return REFUSED; }
            }
            """;

    private static final List<String> MANY =
            IntStream.range(0, 30).mapToObj(i -> "v" + i).toList();

    /** C2 can hoist the check of an index that counts up, but not of one that is read. It polls in a loop whose end it cannot foresee. */
    private static final Map<String, String> LOOPS = Map.of(
            "Counting", "for (int i = 0; i < n; i++) sum = sum * 31 + s[i];",
            "Gathering", "for (int i = 0; i < n; i++) sum += s[s[i] & 15];",
            "Polling", "for (int i = 0; i < limit; i++) sum += i;",
            "Crowded",
                    MANY.stream()
                                    .map(name -> "long " + name + " = sink + s[" + name.substring(1) + "];")
                                    .collect(joining())
                            + "for (int i = 0; i < n; i++) {"
                            + MANY.stream()
                                    .map(name -> name + " = (" + name + " ^ i) * 0x9E3779B1L;")
                                    .collect(joining())
                            + "} sum = " + String.join(" + ", MANY) + ";");

    @TempDir
    static Path folder;

    private static Run run;

    @BeforeAll
    static void profile() throws IOException {
        Programs.assume("objdump");
        Jar jar = new Jar(folder);
        for (Map.Entry<String, String> loop : LOOPS.entrySet()) {
            jar.compile(Files.writeString(
                    folder.resolve(loop.getKey() + ".java"),
                    CODEC.replace("NAME", loop.getKey()).replace("LOOP", loop.getValue())));
        }
        run = jar.result(
                "codec --op compress --workload heap --classpath . --quick --rounds 2 --asm --impl page-fast-native,"
                        + String.join(",", LOOPS.keySet()));
    }

    private static double percent(String impl, Metric kind) {
        return run.rows().stream()
                .filter(row -> row.impl().equals(impl))
                .findFirst()
                .orElseThrow()
                .metric(kind);
    }

    /** The instructions of the hottest region. */
    private static List<String> hottestLoop(String impl) throws IOException {
        List<String> lines = Files.readAllLines(folder.resolve("profiles/codec-" + impl + "-compress.asm.txt"));
        List<String> region = lines.stream()
                .dropWhile(line -> !line.startsWith("1. "))
                .takeWhile(line -> !line.isEmpty())
                .toList();
        assertThat(region.getFirst()).contains("a loop of");
        return region.subList(1, region.size());
    }

    @Test
    void marksTheChecksThatStayInALoop() throws IOException {
        assertThat(hottestLoop("Counting")).noneMatch(line -> line.contains("bounds check"));
        assertThat(percent("Gathering", CommonMetric.AFTER_BOUNDS_CHECK_PERCENT))
                .isGreaterThan(percent("Counting", CommonMetric.AFTER_BOUNDS_CHECK_PERCENT));
        assertThat(hottestLoop("Gathering")).anyMatch(line -> line.matches(".* j\\w+ +trap +bounds check.*"));
    }

    @Test
    void marksSpillsWhereRegistersRunOut() throws IOException {
        assertThat(hottestLoop("Crowded"))
                .filteredOn(line -> line.contains("spill"))
                .hasSizeGreaterThan(10);
        assertThat(hottestLoop("Counting"))
                .filteredOn(line -> line.contains("spill"))
                .hasSizeLessThan(10);
    }

    @Test
    void marksAPollAndItsLoad() throws IOException {
        assertThat(hottestLoop("Polling"))
                .filteredOn(line -> line.contains("safepoint"))
                .hasSizeGreaterThanOrEqualTo(2);
    }

    @Test
    void cHasNoChecksOfTheJvm() throws IOException {
        assertThat(hottestLoop("page-fast-native"))
                .noneMatch(line -> line.contains("bounds check"))
                .anyMatch(line -> line.contains("page_fast.c:"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"Counting", "Gathering", "Polling", "Crowded", "page-fast-native"})
    void aLoopHasItsBackwardJumpAndItsLabels(String impl) throws IOException {
        String loop = String.join("\n", hottestLoop(impl));
        assertThat(loop).containsPattern("(?s)(L\\d+):.* j\\w+ +\\1\\b").doesNotContainPattern(" j\\w+ +0x");
    }
}
