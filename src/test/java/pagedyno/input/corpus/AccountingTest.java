package pagedyno.input.corpus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.Zstd;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.ArchiveOutputStream;
import org.apache.commons.compress.archivers.ArchiveStreamFactory;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import pagedyno.harness.result.Failure;
import pagedyno.hot.Accounts;
import pagedyno.hot.Design;
import pagedyno.input.files.InputFiles;
import pagedyno.kernel.page.Pages;
import pagedyno.support.Samples;

/** Every byte of an input is read or left out under a cause, however the input is wrapped. */
class AccountingTest {
    private static final byte[] PAGE = new Accounts(50, 100, false, Design.HOT).heapPage(0);

    @TempDir
    Path folder;

    private static RelationFiles read(Path input) {
        RelationFiles files = new RelationFiles(
                new PageSink() {
                    @Override
                    public void nextIsFrom(String origin, String file) {}

                    @Override
                    public void page(String kind, byte[] page, int holeOffset, int holeLength) {
                        assertThat(page).isEqualTo(PAGE);
                    }

                    @Override
                    public void endOfRun() {}
                },
                _ -> {});
        files.read(new InputFiles(List.of(input)));
        return files;
    }

    private static byte[] content(Random random) {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        for (int parts = random.nextInt(12); parts > 0; parts--) {
            byte[] noise = new byte[parts == 1 ? 1 + random.nextInt(Pages.SIZE) : Pages.SIZE];
            random.nextBytes(noise);
            noise[0] = 1;
            file.writeBytes(List.of(PAGE, PAGE, new byte[Pages.SIZE], noise).get(random.nextInt(4)));
        }
        return file.toByteArray();
    }

    private static byte[] compressed(Random random, byte[] bytes) throws IOException {
        String method = List.of("", "", "gz", "zstd", "bzip2", "xz").get(random.nextInt(6));
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = method.isEmpty()
                ? packed
                : new CompressorStreamFactory().createCompressorOutputStream(method, packed)) {
            out.write(bytes);
        }
        return packed.toByteArray();
    }

    private static byte[] archived(Random random, Map<String, byte[]> files) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        boolean isZip = random.nextBoolean();
        try (ArchiveOutputStream<ArchiveEntry> out =
                new ArchiveStreamFactory().createArchiveOutputStream(isZip ? "zip" : "tar", packed)) {
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                byte[] bytes = compressed(random, file.getValue());
                TarArchiveEntry inTar = new TarArchiveEntry(file.getKey());
                inTar.setSize(bytes.length);
                out.putArchiveEntry(isZip ? new ZipArchiveEntry(file.getKey()) : inTar);
                out.write(bytes);
                out.closeArchiveEntry();
            }
        }
        return packed.toByteArray();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void anyWrappingCountsAsTheFolder(int seed) throws IOException {
        Random random = new Random(seed);
        Map<String, byte[]> files = new LinkedHashMap<>();
        Path plain = Files.createDirectory(folder.resolve("plain"));
        for (String name : List.of("16390", "16384.1", "16384", "16384_fsm", "notes.txt")) {
            files.put(name, content(random));
            Files.write(plain.resolve(name), files.get(name));
        }
        byte[] backup = archived(random, files);
        Path wrapped = Files.write(
                folder.resolve("backup"),
                random.nextBoolean() ? compressed(random, backup) : archived(random, Map.of("inner", backup)));
        long bytes = files.values().stream().mapToLong(file -> file.length).sum();
        for (RelationFiles read : List.of(read(plain), read(wrapped))) {
            assertThat(read.pages()).isEqualTo(read(plain).pages());
            assertThat(read.pages() * Pages.SIZE
                            + read.leftOut()
                                    .metrics()
                                    .get(InputMetric.LEFT_OUT_BYTES)
                                    .longValue())
                    .isEqualTo(bytes);
        }
    }

    static IntStream seeds() {
        return IntStream.range(0, 30);
    }

    @Test
    void thePagesOfAnIncrementalFileCount() throws IOException {
        byte[] header = ByteBuffer.allocate(Pages.SIZE)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(0xD3AE1F0D)
                .putInt(1)
                .putInt(9)
                .putInt(4)
                .array();
        RelationFiles read = read(Files.write(folder.resolve("INCREMENTAL.16384"), Samples.concat(header, PAGE)));
        assertThat(read.pages()).isOne();
        assertThat(read.leftOut().words().orElseThrow()).contains("incremental").doesNotContain("torn");
    }

    @Test
    void aBundleIsNamed() throws IOException {
        Path bundle = Files.write(
                folder.resolve("1"), Samples.concat(new byte[] {'1', '8', '\n'}, Samples.concat(PAGE, PAGE)));
        assertThat(read(bundle).leftOut().words().orElseThrow()).contains("needs a restore");
    }

    @Test
    void nestingPastTheLimitIsRefused() throws IOException {
        byte[] bytes = PAGE;
        for (int layer = 0; layer < 7; layer++) {
            bytes = Zstd.compress(bytes);
        }
        Path deep = Files.write(folder.resolve("deep"), bytes);
        assertThatThrownBy(() -> read(deep))
                .isInstanceOf(Failure.class)
                .hasMessageContaining("deep")
                .hasMessageContaining("6");
    }
}
