package pagedyno.codec;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import pagedyno.harness.host.Exec;
import pagedyno.harness.host.Jvms;
import pagedyno.hot.Accounts;
import pagedyno.input.corpus.Block;
import pagedyno.support.Codecs;
import pagedyno.support.Samples;

/** The library's jar alone, in JVMs that have nothing else. */
class LibraryIT {
    private static final String JAR =
            Path.of("target/pagedyno-library.jar").toAbsolutePath().toString();

    @TempDir
    Path folder;

    private Exec run(String source, String flags) throws IOException {
        Path file = Files.writeString(folder.resolve("Program.java"), source);
        return Exec.run(new ProcessBuilder(
                        Stream.of(List.of(Jvms.java()), List.of(flags.split(" ")), List.of("-cp", JAR, file.toString()))
                                .flatMap(List::stream)
                                .toList())
                .directory(folder.toFile()));
    }

    /** The JDK alone, and vectors without VBMI2, against this machine's best. */
    @ParameterizedTest
    @ValueSource(
            strings = {"-Dplain", "--add-modules=jdk.incubator.vector -XX:+IgnoreUnrecognizedVMOptions -XX:UseAVX=2"})
    void everyPathWritesAndReadsTheSameBytes(String flags) throws IOException {
        byte[] pages = Samples.PAGES.stream()
                .filter(page -> page.origin().endsWith("3"))
                .map(Block::bytes)
                .reduce(Samples::concat)
                .orElseThrow();
        Files.write(folder.resolve("pages"), pages);
        for (String name : List.of("page-fast", "lz4-pure", "snappy-pure")) {
            BlockCodec codec = Codecs.named(name);
            Files.write(
                    folder.resolve(codec.getClass().getSimpleName()),
                    Codecs.compress(codec, pages).orElseThrow());
        }
        assertThat(run("""
            import pagedyno.codec.*;
            void main() throws Exception {
                for (BlockCodec codec : List.of(new pagedyno.codec.columnar.PageFastCodec(), new pagedyno.codec.lz4.Lz4Codec(), new pagedyno.codec.snappy.SnappyCodec())) {
                    byte[] pages = Files.readAllBytes(Path.of("pages")), block = Files.readAllBytes(Path.of(codec.getClass().getSimpleName()));
                    byte[] out = new byte[codec.maxCompressedLength(pages.length)];
                    IO.print(Arrays.equals(block, Arrays.copyOf(out, codec.compress(pages, 0, pages.length, out, 0))));
                    codec.decompress(block, 0, block.length, out, 0, pages.length);
                    IO.print(Arrays.equals(pages, Arrays.copyOf(out, pages.length)));
                }
            }
            """, flags).lastLine()).isEqualTo("true".repeat(6));
    }

    @ParameterizedTest
    @CsvSource({"PageFastCodec, true", "PglzCodec, false"})
    void theReadmesExampleRunsAlsoWhereACodecRefuses(String codec, boolean shrinks) throws IOException {
        String example =
                Files.readString(Path.of("README.md")).split("```java\n", -1)[1].split("```", -1)[0];
        byte[] page = new Accounts(50, 100, false, true).heapPage(0);
        if (!shrinks) {
            new Random(1).nextBytes(page);
        }
        Files.write(folder.resolve("page"), page);
        assertThat(run("""
                import pagedyno.codec.*; import pagedyno.codec.columnar.*; import pagedyno.codec.pglz.*;
                void main() throws Exception {
                    byte[] page = Files.readAllBytes(Path.of("page"));
                    %s
                    IO.println(Arrays.equals(page, restored) + " " + (length > 0 && length < 1000));
                }
                """.formatted(example.replace("PageFastCodec", codec)), "-Dplain")
                        .output())
                .isEqualTo("true " + shrinks);
    }

    @Test
    void jlinkMakesARuntimeOfIt() throws IOException {
        Path runtime = folder.resolve("runtime");
        Exec link = Exec.run(new ProcessBuilder(
                Path.of(Jvms.java()).resolveSibling("jlink").toString(),
                "-p",
                JAR,
                "--add-modules",
                "pagedyno",
                "--output",
                runtime.toString()));
        assertThat(link.status()).as(link.output()).isZero();
        assertThat(Files.readString(runtime.resolve("release"))).contains("MODULES=\"java.base pagedyno\"");
        assertThat(run(
                                "void main() { IO.println(new pagedyno.codec.lz4.Lz4Codec().compress(new byte[999], 0, 999, new byte[2000], 0) < 20); }",
                                "-p " + JAR + " --add-modules pagedyno,jdk.incubator.vector")
                        .lastLine())
                .isEqualTo("true");
    }
}
