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
import pagedyno.harness.host.Exec;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.result.Lists;
import pagedyno.hot.Accounts;
import pagedyno.hot.Design;
import pagedyno.input.corpus.Block;
import pagedyno.input.corpus.Shapes;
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

    /** Against this machine's best path. */
    @ParameterizedTest
    @CsvSource({
        "-Dplain, scalar.*",
        "-Dpagedyno.bmi2=false, scalar-no-bmi2",
        "--add-modules=jdk.incubator.vector -XX:+IgnoreUnrecognizedVMOptions -XX:UseAVX=2, (avx2|vector).*",
        "--add-modules=jdk.incubator.vector -Dpagedyno.bmi2=false, (avx2|vector).*-no-bmi2",
        "--add-modules=jdk.incubator.vector -XX:MaxVectorSize=16, (sse|vector128)-no-bmi2"
    })
    void everyPathWritesAndReadsTheSameBytes(String flags, String path) throws IOException {
        Random random = new Random(1);
        byte[][] blocks = Stream.concat(
                        Stream.concat(Samples.PAGES.stream(), Shapes.blocks(8192).stream())
                                .filter(block -> block.origin().contains("3"))
                                .map(Block::bytes),
                        Stream.generate(() -> Samples.block(random)).limit(300))
                .toArray(byte[][]::new);
        Exec probe = Exec.run(new ProcessBuilder(
                Lists.concat(List.of(Jvms.java()), List.of(flags.split(" ")), PathProbe.arguments(blocks, folder))));
        assertThat(probe.lastLine()).as(probe.output()).matches(path + " " + new PathProbe().digest(blocks));
    }

    @ParameterizedTest
    @CsvSource({"PageFastCodec, true", "PglzCodec, false"})
    void theReadmesExampleRunsAlsoWhereACodecRefuses(String codec, boolean shrinks) throws IOException {
        String example =
                Files.readString(Path.of("README.md")).split("```java\n", -1)[1].split("```", -1)[0];
        byte[] page = new Accounts(50, 100, false, Design.HOT).heapPage(0);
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
