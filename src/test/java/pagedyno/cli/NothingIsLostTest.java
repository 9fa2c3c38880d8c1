package pagedyno.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import pagedyno.harness.host.Exec;
import pagedyno.harness.result.Json;
import pagedyno.harness.result.Run;
import pagedyno.harness.result.WholeFiles;

/** No command removes or overwrites what it did not just make. */
class NothingIsLostTest {
    private static final String COUNT = "codec --sizes-only --workload toast --impl copy";

    @TempDir
    Path folder;

    @Test
    void theUsersOwnFilesMoveAside() throws IOException {
        for (String name : List.of("report.html", "jmh.json", "notes.txt")) {
            Files.writeString(folder.resolve(name), "mine");
        }
        var _ = Cli.result(folder, COUNT);
        assertThat(Stream.of("earlier-1/report.html", "earlier-1/jmh.json", "notes.txt"))
                .allSatisfy(name -> assertThat(folder.resolve(name)).hasContent("mine"));
    }

    @Test
    void aRunInTheWayMovesAsideWithItsFlameGraphs() {
        Run first = Cli.result(folder, COUNT);
        WholeFiles.write(folder.resolve("flame-graphs/copy.html"), "the first");
        var _ = Cli.result(folder, "chunk --sizes-only --workload random --impl chunk-ram");
        assertThat(Json.read(folder.resolve("earlier-1"))).isEqualTo(first);
        assertThat(folder.resolve("earlier-1/flame-graphs/copy.html")).hasContent("the first");
    }

    @Test
    void aReportIntoARunsFolderKeepsThatRunAndItsReport() throws IOException {
        Run run = Cli.result(folder, COUNT);
        String report = Files.readString(folder.resolve("report.html"));
        assertThat(Cli.run("report src/test/resources/golden/results-v1/hot.json --out", folder)
                        .status())
                .isZero();
        assertThat(Json.read(folder)).isEqualTo(run);
        assertThat(folder.resolve("earlier-1-report.html")).hasContent(report);
        assertThat(folder.resolve("report.html")).content().contains("hot-on");
    }

    /** {@code rm} only prints here, and the installer always fails. */
    private Exec install(String before) {
        String script = """
                set -euo pipefail
                . scripts/tools.sh
                rm() { echo "rm $*"; }
                micromamba() { false; }
                hidden_from_server() { false; }
                find_postgres() { false; }
                cd "$TOOLS"
                """;
        ProcessBuilder shell = new ProcessBuilder("bash", "-c", script + before + "; found=$(provide_postgres >&2)");
        shell.environment().put("PAGEDYNO_TOOLS", folder.toString());
        return Exec.run(shell);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "ln -s gone conda                                | which does not exist",
                "ln -s conda conda                               | remove the link",
                "touch conda                                     | not a folder that you can enter",
                "mkdir -p home/postgres && ln -s home conda      | in the way"
            })
    void anInstallStopsWithItsCauseAndRemovesNothing(String before, String cause) {
        Exec call = install(before);
        assertThat(call.output()).startsWith("pagedyno: ").contains(cause).hasLineCount(1);
        assertThat(call.status()).isOne();
    }

    @Test
    void anInstallThatWasKilledIsClearedAndTriedAgain() throws IOException {
        assertThat(install("mkdir -p conda/postgres && touch conda/postgres.unfinished")
                        .output())
                .contains("rm -rf " + folder.toRealPath() + "/conda/postgres\n", "could not install");
    }
}
