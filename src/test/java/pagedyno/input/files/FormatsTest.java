package pagedyno.input.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.apache.commons.compress.archivers.ArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.xerial.snappy.SnappyFramedOutputStream;
import pagedyno.hot.Accounts;
import pagedyno.hot.Design;
import pagedyno.support.Samples;

/** Every byte of a file is read or named, however it is packed. */
class FormatsTest {
    /** It repeats at a distance that not every Snappy decoder allows. */
    private static final byte[] CONTENT = Samples.concat(noise(), noise());

    @TempDir
    Path folder;

    private static byte[] noise() {
        byte[] bytes = new byte[40_000];
        new Random(1).nextBytes(bytes);
        Arrays.fill(bytes, 100, 36_000, (byte) 7);
        return bytes;
    }

    /** The layers are named from the inside out. */
    private static byte[] packed(String layers) throws IOException {
        byte[] bytes = CONTENT;
        for (String layer : layers.split("\\.", -1)) {
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            try (OutputStream packer = packer(layer, out, bytes.length)) {
                packer.write(bytes);
                if (packer instanceof ArchiveOutputStream<?> archive) {
                    archive.closeArchiveEntry();
                }
            }
            bytes = out.toByteArray();
        }
        return bytes;
    }

    private static OutputStream packer(String layer, OutputStream out, int length) throws IOException {
        return switch (layer) {
            case "tar" -> {
                TarArchiveOutputStream tar = new TarArchiveOutputStream(out, 10240);
                TarArchiveEntry entry = new TarArchiveEntry("member");
                entry.setSize(length);
                tar.putArchiveEntry(entry);
                yield tar;
            }
            case "zip" -> {
                ZipArchiveOutputStream zip = new ZipArchiveOutputStream(out);
                zip.putArchiveEntry(new ZipArchiveEntry("member"));
                yield zip;
            }
            case "snappy" -> new SnappyFramedOutputStream(out);
            default -> new CompressorStreamFactory().createCompressorOutputStream(layer, out);
        };
    }

    private List<Member> members(byte[] file, boolean unpacks) throws IOException {
        return new InputFiles(List.of(Files.write(folder.resolve("file"), file)), unpacks).members();
    }

    private byte[] read(byte[] file, boolean unpacks) throws IOException {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        for (Member member : members(file, unpacks)) {
            try (InputStream in = member.open()) {
                in.transferTo(all);
            }
        }
        return all.toByteArray();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "gz",
                "zstd",
                "lz4-framed",
                "bzip2",
                "xz",
                "lzma",
                "snappy",
                "tar",
                "zip",
                "tar.gz",
                "gz.tar",
                "tar.zstd",
                "snappy.tar.lzma"
            })
    void isReadOrLeftAsItIs(String layers) throws IOException {
        byte[] file = packed(layers);
        assertThat(read(file, true)).isEqualTo(CONTENT);
        assertThat(read(file, false)).isEqualTo(file);
    }

    @ParameterizedTest
    @ValueSource(strings = {"gz", "zstd", "lz4-framed", "bzip2", "xz", "snappy", "tar", "tar.gz", "tar.zstd", "tar.xz"})
    void twoJoinedWithCatAreBothRead(String layers) throws IOException {
        assertThat(read(Samples.concat(packed(layers), packed(layers)), true))
                .isEqualTo(Samples.concat(CONTENT, CONTENT));
    }

    @ParameterizedTest
    @ValueSource(strings = {"gz", "zstd"})
    void aTrailerIsNamed(String layer) {
        assertThatThrownBy(() -> read(Samples.concat(packed(layer), noise()), true))
                .isInstanceOf(TrailingBytes.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"tar", "zip"})
    void whatFollowsAnArchiveIsAMember(String layer) throws IOException {
        assertThat(members(Samples.concat(packed(layer), noise()), true))
                .extracting(Member::fileName)
                .containsExactly("member", "(after its end)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1f8b0800", "5d000000", "28b52ffd", "425a6800", "504b0304"})
    void aPageWhoseLsnLooksLikeASignatureIsAPage(String start) throws IOException {
        byte[] page = new Accounts(50, 100, false, Design.HOT).heapPage(0);
        System.arraycopy(HexFormat.of().parseHex(start), 0, page, 0, 4);
        assertThat(read(page, true)).isEqualTo(page);
    }

    @Test
    @Timeout(20)
    void linksThatFanOutAreWalkedOnce() throws IOException {
        for (int level = 0; level < 30; level++) {
            Path here = Files.createDirectories(folder.resolve("level" + level));
            Files.write(here.resolve("file"), CONTENT);
            for (String link : List.of("a", "b", "c")) {
                Files.createSymbolicLink(
                        here.resolve(link), Files.createDirectories(folder.resolve("level" + (level + 1))));
            }
        }
        assertThat(new InputFiles(List.of(folder)).members()).hasSize(30);
    }
}
