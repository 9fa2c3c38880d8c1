package pagedyno.input.corpus;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static pagedyno.kernel.bytes.LittleEndian.putU16;

import com.github.luben.zstd.Zstd;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import pagedyno.bench.codec.CodecMetric;
import pagedyno.bench.delta.DeltaMetric;
import pagedyno.cli.Cli;
import pagedyno.harness.result.CommonMetric;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.Run;
import pagedyno.hot.Accounts;
import pagedyno.hot.Design;
import pagedyno.input.files.InputFiles;
import pagedyno.input.files.Member;
import pagedyno.kernel.page.Pages;
import pagedyno.support.Samples;
import pagedyno.support.Shared;

class RelationInputTest {
    @TempDir
    Path folder;

    @TempDir
    Path out;

    private static byte[] page() {
        return new Accounts(50, 100, false, Design.HOT).heapPage(0);
    }

    private Run count(Path input) {
        return Cli.result(out, "codec --sizes-only --impl lz4-pure --input", input);
    }

    @Test
    void reproducesTheSizesOfNativeLibraries() throws IOException {
        List<String> impls = List.of("pglz-pure", "lz4-native", "snappy-native", "zstd3-native");
        for (String line : Files.readAllLines(Shared.fixture("pages/sizes.tsv")).stream()
                .skip(1)
                .toList()) {
            List<String> cells = List.of(line.split("\t"));
            List<Row> rows = Cli.result(
                            out,
                            "codec --sizes-only --op compress --impl",
                            String.join(",", impls),
                            "--input",
                            Shared.fixture("pages/" + cells.getFirst()))
                    .rows();
            assertThat(Stream.concat(
                                    Stream.of("pages", "inputBytes")
                                            .map(rows.getFirst().metrics()::get),
                                    rows.stream().map(row -> row.metrics().get("outputBytes")))
                            .map(String::valueOf))
                    .isEqualTo(cells.subList(1, 7));
        }
    }

    @Test
    void takesThePagesOfADataFolderAndCountsTheRest() throws IOException {
        byte[] torn = new byte[8192];
        new Random(1).nextBytes(torn);
        Path base = Files.createDirectories(folder.resolve("base/5"));
        Files.write(
                base.resolve("16384"),
                Stream.of(new byte[8192], page(), torn, page(), new byte[100])
                        .reduce(Samples::concat)
                        .orElseThrow());
        Files.write(base.resolve("16384_fsm"), page());
        Files.write(base.resolve("16385"), new byte[0]);
        Files.write(base.resolve("pg_filenode.map"), torn);
        Files.writeString(folder.resolve("PG_VERSION"), "18\n");
        Files.createSymbolicLink(base.resolve("16386"), base.resolve("vanished"));
        Run run = count(folder);
        assertThat(run.rows().getFirst().metrics())
                .containsAllEntriesOf(Map.of(
                        "pages",
                        2,
                        "zeroPages",
                        1,
                        "damagedPages",
                        1,
                        "forkFiles",
                        1,
                        "otherFiles",
                        2,
                        "unreadableFiles",
                        1));
        assertThat(run.notes()).anyMatch(note -> note.contains("no multiple of 8192"));
    }

    @Test
    void saysWhatItSawOfOtherToolsFilesAndGuessesNoTool() throws IOException {
        Files.write(
                folder.resolve("1"), Samples.concat(Zstd.compress(page()), "a trailer of some tool".getBytes(UTF_8)));
        Files.write(
                folder.resolve("2"),
                Stream.of(new byte[] {1, 2, 3, 4, 5, 6, 7, 8}, page(), new byte[8], page())
                        .reduce(Samples::concat)
                        .orElseThrow());
        Run run = count(folder);
        assertThat(run.rows().getFirst().metric(CodecMetric.PAGES)).isOne();
        assertThat(String.join(" ", run.notes()))
                .contains("1 trailer", "among other bytes")
                .doesNotContain("pgBackRest", "unreadable");
    }

    @Test
    void noUnpackTakesAFileAsItsBytes() throws IOException {
        Path file = Files.write(folder.resolve("corpus"), Zstd.compress(page()));
        assertThat(Cli.result(out, "codec --sizes-only --impl copy --param cut=file --no-unpack --input", file)
                        .rows()
                        .getFirst()
                        .metric(CommonMetric.INPUT_BYTES))
                .isEqualTo((double) Files.size(file));
    }

    @Test
    void ordersSegmentsByNumber() throws IOException {
        List<Path> files =
                Stream.of("7", "7.1", "7.2", "7.10").map(folder::resolve).toList();
        for (Path file : files) {
            Files.createFile(file);
        }
        assertThat(new InputFiles(List.of(folder, files.get(1))).members())
                .extracting(Member::fileName)
                .containsExactly("7", "7.1", "7.2", "7.10");
    }

    @ParameterizedTest
    @CsvSource({"0x8004, 32768, 32 KB", "0x20FE, 8192, version 254"})
    void refusesAnotherLayout(int word, int special, String cause) throws IOException {
        byte[] page = page();
        putU16(page, Pages.VERSION_AT, word);
        putU16(page, Pages.SPECIAL_AT, special);
        Cli.run("codec --sizes-only --out", out, "--input", Files.write(folder.resolve("16384"), page))
                .failedWith(1, "16384", cause);
    }

    @Test
    void namesAPathThatIsMissingOrHoldsNoPages() {
        Cli.run("codec --out", out, "--input", folder.resolve("no such")).failedWith(1, "no such: no such file");
        Cli.run("codec --out", out, "--input", folder).failedWith(1, folder + ": holds no PostgreSQL pages");
        Cli.run("wal --out", out, folder).failedWith(1, folder + ": holds no WAL");
        assertThat(out).isEmptyDirectory();
    }

    @Test
    void readsOtherPeoplesPages() {
        for (int version = 10; version <= 15; version++) {
            assertThat(count(Shared.fixture("public/fq/postgres" + version))
                            .rows()
                            .getFirst()
                            .metric(CodecMetric.PAGES))
                    .isPositive();
        }
        assertThat(count(Shared.fixture("public/wal-g/base_paged_file.bin"))
                        .rows()
                        .getFirst()
                        .metric(CodecMetric.PAGES))
                .isEqualTo(8);
        for (String name : List.of("16396", "16404", "16451")) {
            Cli.run("codec --out", out, "--input", Shared.fixture("public/fq/pgproee14/" + name))
                    .failedWith(1, "version 254");
        }
    }

    @Test
    void theCodecSuiteGetsEveryImageThatPgWaldumpCounts() throws IOException {
        Path wal = Path.of("src/test/resources/wal/pg17-crash");
        assertThat(Files.readAllLines(wal.resolve("totals.properties")))
                .contains("imageBytes="
                        + (long) Cli.result(out, "codec --sizes-only --impl pglz-pure --input", wal)
                                .rows()
                                .getFirst()
                                .metric(CommonMetric.OUTPUT_BYTES));
        assertThat(Cli.result(out, "delta --sizes-only --input", wal).rows())
                .isNotEmpty()
                .allMatch(row -> row.metric(DeltaMetric.UPDATES) > 50);
    }

    @Test
    void walFeedsTheCodecAndDeltaSuites() {
        Path wal = Shared.fixture("wal/pg18-zstd");
        assertThat(count(wal).rows().getFirst().metrics())
                .containsEntry("pages", 533)
                .containsEntry("inputBytes", 4_055_340);
        assertThat(Cli.result(out, "delta --sizes-only --input", wal).rows())
                .allMatch(row ->
                        row.metric(DeltaMetric.UPDATES) == 2738 && row.metric(DeltaMetric.REBUILT_PERCENT) == 100);
    }

    @Test
    void theTwentyLargestFilesHaveSizesOfTheirOwn() throws IOException {
        Path input = Files.createDirectory(folder.resolve("many"));
        byte[] page = page();
        for (int file = 1; file <= 25; file++) {
            Files.write(
                    input.resolve(String.valueOf(file)),
                    Collections.nCopies(file, page).stream()
                            .reduce(Samples::concat)
                            .orElseThrow());
        }
        Row row = count(input).rows().getFirst();
        assertThat(row.files().keySet())
                .containsExactlyInAnyOrderElementsOf(IntStream.rangeClosed(6, 25)
                        .mapToObj(file -> input + "/" + file)
                        .toList());
        assertThat(row.files().get(input + "/7").pages()).isEqualTo(7);
    }
}
