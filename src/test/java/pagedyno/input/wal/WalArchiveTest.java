package pagedyno.input.wal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import pagedyno.harness.result.Failure;
import pagedyno.input.corpus.WalInput;
import pagedyno.support.Samples;
import pagedyno.support.Shared;

class WalArchiveTest {
    @TempDir
    Path folder;

    private final List<WalProblem> problems = new ArrayList<>();
    private final WalWriter wal = new WalWriter();
    private List<Path> files = List.of();

    @BeforeEach
    void writeThreeSegments() throws IOException {
        IntStream.range(0, 500).forEach(i -> wal.message(5000 + i));
        files = wal.write(folder);
    }

    private List<Long> read() {
        List<Long> found = new ArrayList<>();
        var _ = WalInput.open(List.of(folder), _ -> {}).read(record -> found.add(record.lsn()), problems::add, _ -> {});
        return found;
    }

    private static byte[] compressed(String method, byte[] bytes) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new CompressorStreamFactory().createCompressorOutputStream(method, packed)) {
            out.write(bytes);
        }
        return packed.toByteArray();
    }

    @ParameterizedTest
    @ValueSource(strings = {"gz", "zstd", "bzip2", "xz"})
    void readsCompressionWhateverTheNameSaysAndPastItsFirstMember(String method) throws IOException {
        byte[] segment = Files.readAllBytes(files.get(1));
        Files.delete(files.get(1));
        Files.write(
                Files.createDirectory(folder.resolve("0000000100000000"))
                        .resolve(files.get(1).getFileName() + "-" + "a".repeat(40) + ".lz4"),
                Samples.concat(
                        compressed(method, Arrays.copyOf(segment, 5000)),
                        compressed(method, Arrays.copyOfRange(segment, 5000, segment.length))));
        assertThat(read()).isEqualTo(wal.starts);
        assertThat(problems).isEmpty();
    }

    @Test
    void aFlippedBitInOneLongHeaderCostsThatSegmentAtMost() throws IOException {
        byte[] segment = Files.readAllBytes(files.get(1));
        for (int at = 24; at < 40; at++) {
            segment[at] ^= 4;
            Files.write(files.get(1), segment);
            segment[at] ^= 4;
            problems.clear();
            assertThat(read()).startsWith(wal.starts.getFirst()).endsWith(wal.starts.getLast());
            assertThat(problems).isNotEmpty();
        }
    }

    @Test
    void reportsAGapAndCountsTheRest() throws IOException {
        Files.delete(files.get(1));
        assertThat(read()).startsWith(wal.starts.getFirst()).endsWith(wal.starts.getLast());
        assertThat(problems).singleElement().satisfies(problem -> {
            assertThat(problem.kind()).isEqualTo("gap");
            assertThat(problem.file()).isEqualTo(files.getFirst().toString());
            assertThat(problem.resumedLsn()).startsWith("0/0030");
        });
    }

    @Test
    void aCompressedPartialThatIsStillBeingWrittenIsTheNormalEnd() throws IOException {
        byte[] packed = compressed("gz", Files.readAllBytes(files.getLast()));
        Files.delete(files.getLast());
        Files.write(Path.of(files.getLast() + ".gz.partial"), Arrays.copyOf(packed, packed.length / 2));
        assertThat(read().getLast()).isGreaterThan(3L << 20);
        assertThat(problems).isEmpty();
    }

    @Test
    void takesTheSoundCopyOfADuplicateAndEndsAtARecycledSegment() throws IOException {
        Files.copy(
                files.get(1),
                Files.createDirectory(folder.resolve("z")).resolve(files.get(1).getFileName()));
        Files.write(files.get(1), Arrays.copyOf(Files.readAllBytes(files.get(1)), 100_000));
        Files.copy(files.getFirst(), folder.resolve("000000010000000000000004"));
        assertThat(read()).isEqualTo(wal.starts);
        assertThat(problems).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"0, 98D0, 13 to 19", "24, 07, two clusters", "0, 53616C7465645F5F, encrypted", "0, 894C5A4F, lzop"})
    void refusesByName(int at, String bytes, String cause) throws IOException {
        byte[] segment = Files.readAllBytes(files.get(1));
        System.arraycopy(Samples.hex(bytes), 0, segment, at, bytes.length() / 2);
        Files.write(files.get(1), segment);
        assertThatThrownBy(this::read)
                .isInstanceOf(Failure.class)
                .hasMessageContaining(cause)
                .hasMessageContaining(files.get(1).toString());
    }

    @ParameterizedTest
    @CsvSource({
        "fq/pgproee14/000000010000000600000028, every record fails its CRC",
        "wal-g/00000001000000000000007C, 13 to 19",
        "wal-g/000000010000000000000024.lzo, lzop"
    })
    void refusesOtherPeoplesWalThatItCannotRead(String name, String cause) {
        folder = Shared.fixture("public/" + name);
        assertThatThrownBy(this::read).isInstanceOf(Failure.class).hasMessageContaining(cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"off", "pglz", "lz4", "zstd", "logical", "off-16mb"})
    void restoresImagesAsPgWaldumpDoes(String setting) throws Exception {
        Path set = Shared.fixture("wal/pg18-" + setting);
        MessageDigest sha = MessageDigest.getInstance("SHA-256");
        List<String> digests = new ArrayList<>();
        var _ = WalInput.open(List.of(set), _ -> {})
                .read(
                        record -> IntStream.range(0, record.blockCount())
                                .mapToObj(record::block)
                                .filter(BlockReference::hasImage)
                                .forEach(block -> digests.add(HexFormat.of()
                                        .formatHex(sha.digest(
                                                block.image().restore().orElseThrow())))),
                        problems::add,
                        _ -> {});
        assertThat(digests)
                .containsExactlyInAnyOrderElementsOf(Files.readAllLines(set.resolve("images.sha256")).stream()
                        .map(line -> line.substring(0, 64))
                        .toList());
    }
}
