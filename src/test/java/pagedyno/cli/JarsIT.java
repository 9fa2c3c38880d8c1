package pagedyno.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import pagedyno.bench.Exec;
import pagedyno.bench.Jvms;
import pagedyno.hot.Accounts;
import pagedyno.result.Binding;
import pagedyno.result.Json;
import pagedyno.result.Row;
import pagedyno.result.Run;
import pagedyno.support.Postgres;

/** The packaged jars, as users start them. */
class JarsIT {
    private static final Path JAR = Path.of("target/pagedyno.jar").toAbsolutePath();

    @TempDir
    Path folder;

    private ProcessBuilder jar(String words) {
        return new ProcessBuilder(Stream.concat(
                                Stream.of(
                                        Jvms.java(),
                                        "-Duser.language=de",
                                        "-Djava.io.tmpdir=" + folder,
                                        "-jar",
                                        JAR.toString()),
                                Arrays.stream(words.split(" ")))
                        .toArray(String[]::new))
                .directory(folder.toFile());
    }

    private Run result(ProcessBuilder builder) {
        builder.command().addAll(List.of("--out", "a run"));
        Exec call = Exec.run(builder);
        assertThat(call.status()).as(call.output()).isZero();
        assertThat(call.output()).doesNotContain("WARNING");
        return Json.read(folder.resolve("a run"));
    }

    @Test
    void timesAndProfilesWithNativeFrames() {
        List<Row> rows = result(jar("codec --quick --rounds 2 --profile --op compress --impl page-small,zstd3-native"))
                .rows();
        assertThat(rows).extracting(Row::binding).containsExactly(Binding.JAVA, Binding.FFM);
        assertThat(rows.getFirst().speedup().over()).isEqualTo("zstd3-native");
        assertThat(rows)
                .allSatisfy(row -> assertThat(folder.resolve("a run").resolve(row.profile()))
                        .isNotEmptyFile());
        assertThat(folder.resolve("profiles/codec-zstd3-native-compress.collapsed"))
                .content()
                .contains("ZSTD_");
    }

    @ParameterizedTest
    @ValueSource(strings = {"lz4-jna,lz4-native", "lz4-native,lz4-jna"})
    void lz4JavaKeepsItsOwnLibraryInEitherLoadOrder(String impls) {
        assertThat(result(jar("codec --sizes-only --impl " + impls)).rows())
                .filteredOn(row -> row.impl().equals("lz4-native"))
                .allMatch(row -> row.metric("outputBytes") == 3_498_898);
    }

    @Test
    void aRowThatCannotLoadIsListedAndTheRestRun() {
        ProcessBuilder builder = jar("codec --sizes-only --impl lz4-ffm,copy");
        builder.environment().put("PAGEDYNO_LIBLZ4", "no-such-library");
        Run run = result(builder);
        assertThat(run.unavailable())
                .singleElement()
                .satisfies(row -> assertThat(row.reason()).contains("no-such-library"));
        assertThat(run.rows()).extracting(Row::impl).containsOnly("copy");
    }

    @Test
    void comparesAUsersOwnCodec() {
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "-proc:none",
                                "-cp",
                                JAR.toString(),
                                "-d",
                                folder.toString(),
                                "scripts/calibrate/Slowed.java"))
                .isZero();
        Row row = result(jar("compare copy Slowed --classpath . --op compress --quick"))
                .rows()
                .getFirst();
        assertThat(row.metric("launches")).isEqualTo(6);
        assertThat(row.metric("sizeChangePercent")).isBetween(-60.0, -30.0);
        assertThat(row.verdict()).isNotNull();
    }

    @Test
    void anUnknownRevisionGetsOneLine() {
        assumeTrue(Files.exists(Path.of(".git")), "needs a git checkout");
        Exec call = Exec.run(jar("compare lz4-pure@no-such-revision lz4-pure"));
        assertThat(call.status()).isEqualTo(1);
        assertThat(call.output()).startsWith("pagedyno: unknown revision").hasLineCount(1);
    }

    @ParameterizedTest
    @CsvSource({"codec, ForkedMain", "live pgbench, --no-vacuum"})
    @Timeout(180)
    void anInterruptLeavesNothingBehind(String command, String busy) throws Exception {
        var _ = Postgres.build();
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
        Process launcher = jar(command + " --quick")
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        while (launcher.descendants()
                .noneMatch(process -> process.info().commandLine().orElse("").contains(busy))) {
            assertThat(launcher.waitFor(30, TimeUnit.MILLISECONDS)).isFalse();
        }
        List<ProcessHandle> started = launcher.descendants().toList();
        launcher.destroy();
        assertThat(launcher.waitFor()).isNotZero();
        // One that has ended, and that nobody has waited for yet, has no command.
        assertThat(started).noneMatch(process -> process.info().command().isPresent());
        try (Stream<Path> left = Files.list(folder)) {
            assertThat(left).allMatch(file -> file.toString().endsWith(".lock"));
        }
    }

    @Test
    void theReadmesExampleRunsOnTheLibraryJarAlone() throws IOException {
        String example =
                Files.readString(Path.of("README.md")).split("```java\n", -1)[1].split("```", -1)[0];
        String imports = "import pagedyno.codec.*; import pagedyno.codec.columnar.*;\n";
        Path source = Files.writeString(
                folder.resolve("Example.java"),
                imports + "void main() throws Exception {\n" + "byte[] page = Files.readAllBytes(Path.of(\"page\"));\n"
                        + example + "IO.println(Arrays.equals(page, restored) && length < 1000);\n}");
        Files.write(folder.resolve("page"), new Accounts(50, 100, false, true).heapPage(0));
        Exec call = Exec.run(new ProcessBuilder(
                        Jvms.java(),
                        "-cp",
                        JAR.resolveSibling("pagedyno-library.jar").toString(),
                        source.toString())
                .directory(folder.toFile()));
        assertThat(call.output()).isEqualTo("true");
    }
}
