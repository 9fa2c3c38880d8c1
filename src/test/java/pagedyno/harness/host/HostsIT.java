package pagedyno.harness.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.classfile.ClassFile;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.jar.JarFile;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import pagedyno.cli.Jar;
import pagedyno.harness.result.Json;
import pagedyno.harness.result.Run;
import pagedyno.input.files.InputFiles;
import pagedyno.input.wal.WalWriter;
import pagedyno.kernel.page.Pages;
import pagedyno.support.Postgres;

/** The jar on hosts as people have them. */
class HostsIT {
    private static final String COUNT = "codec --sizes-only --workload toast --impl lz4-jna";

    @TempDir
    Path folder;

    @Test
    void theUsersCollectorWinsAndIsRecorded() {
        ProcessBuilder command =
                new Jar(folder).command("codec --impl copy --op compress --workload toast --quick --rounds 2");
        command.environment().put("JAVA_TOOL_OPTIONS", "-XX:+UseParallelGC");
        assertThat(new Jar(folder).result(command).environment().forkArguments())
                .contains("-XX:+UseParallelGC")
                .doesNotContain("-XX:+UseG1GC");
    }

    @Test
    @Timeout(120)
    void twoRunsAtOnceIntoOneFolderAreBothKept() throws IOException, InterruptedException {
        Path out = Files.createDirectory(folder.resolve("out"));
        List<Process> runs = new ArrayList<>();
        // Both runs wait at the folder's lock, and so reach it together.
        try (FileChannel lock =
                FileChannel.open(out.resolve(".pagedyno.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            lock.lock();
            for (String impl : List.of("copy", "lz4-pure")) {
                runs.add(new Jar(folder)
                        .command("codec --sizes-only --workload toast --out out --impl " + impl)
                        .start());
            }
            String waiter = ".*->.*:" + Files.getAttribute(out.resolve(".pagedyno.lock"), "unix:ino") + " .*";
            while (Files.readAllLines(Path.of("/proc/locks")).stream()
                            .filter(line -> line.matches(waiter))
                            .count()
                    < runs.size()) {
                assertThat(runs).allMatch(Process::isAlive);
                Thread.sleep(50);
            }
        }
        for (Process run : runs) {
            assertThat(run.waitFor()).isZero();
        }
        assertThat(Stream.of(out, out.resolve("earlier-1"))
                        .map(run -> Json.read(run).rows().getFirst().impl()))
                .containsExactlyInAnyOrder("copy", "lz4-pure");
    }

    @Test
    void aRunNamesItsProcessorAndThePathThatItsForksTook() {
        Run run = new Jar(folder)
                .result(
                        "codec --impl page-fast --op decompress --workload btree --quick --rounds 2 --jvm-arg=-Dpagedyno.vectors=false");
        assertThat(run.rows().getFirst().path()).isEqualTo("scalar");
        assertThat(run.environment().measuringFlags()).containsExactly("-Dpagedyno.vectors=false");
        String lscpu = Exec.run(new ProcessBuilder("env", "LC_ALL=C", "lscpu")).output();
        List<String> model = List.of(run.environment().cpuModel().split("[ /]"));
        assertThat(lscpu)
                .containsPattern("Model: +" + model.getLast() + "\n")
                .contains(run.environment().cpuFeatures());
        assertThat(run.environment().cpuFeatures().contains("avx2")).isEqualTo(lscpu.contains(" avx2"));
    }

    @Test
    void aFullDiskUnderStandardOutputIsAFailure() throws IOException, InterruptedException {
        Process process = new Jar(folder)
                .command(COUNT)
                .redirectOutput(new File("/dev/full"))
                .start();
        assertThat(process.errorReader().lines()).anyMatch(line -> line.contains("standard output"));
        assertThat(process.waitFor()).isOne();
    }

    @Test
    void aUserWithoutAHomeGetsNoStrayFolder() {
        ProcessBuilder command = new Jar(folder).command(COUNT);
        command.command().add(1, "-Duser.home=?");
        assertThat(new Jar(folder).result(command).unavailable()).isEmpty();
        assertThat(folder.resolve("?")).doesNotExist();
    }

    @Test
    void aNoexecTemporaryFolderIsNamedWithItsRemedy() {
        String mount = "mount -t tmpfs -o noexec none \"$0\"";
        assumeTrue(
                Exec.run(new ProcessBuilder("sh", "-c", "unshare -rm true")).status() == 0, "needs a mount namespace");
        ProcessBuilder command =
                new Jar(folder).command("codec --sizes-only --workload toast --impl lz4-pure,pglz-native");
        command.command()
                .addAll(
                        0,
                        List.of(
                                "unshare",
                                "-rm",
                                "sh",
                                "-c",
                                mount + " && cd \"$0\" && exec \"$@\"",
                                folder.toString()));
        assertThat(Exec.run(command).output()).contains("noexec", "TMPDIR");
    }

    @ParameterizedTest
    @CsvSource({
        "noexec, wal --sizes-only",
        "noexec, codec --sizes-only --input",
        "size=1m, wal --sizes-only",
        "size=1m, codec --input"
    })
    void aTemporaryFolderThatIsOfNoUseGetsOneLine(String option, String words) throws IOException {
        assumeTrue(
                Exec.run(new ProcessBuilder("sh", "-c", "unshare -rm true")).status() == 0, "needs a mount namespace");
        Path temp = Files.createDirectory(folder.resolve("temp"));
        Path zstd = folder.resolve("000000010000000000000002.zst");
        try (InputStream in = new InputFiles(List.of(Path.of("src/test/resources/wal/pg15-64mb")))
                        .members()
                        .getFirst()
                        .open();
                OutputStream out = new ZstdOutputStreamNoFinalizer(Files.newOutputStream(zstd))) {
            in.transferTo(out);
        }
        ProcessBuilder command = inTmpdir(words + " " + zstd, temp);
        command.command()
                .addAll(
                        0,
                        List.of(
                                "unshare",
                                "-rm",
                                "sh",
                                "-c",
                                "mount -t tmpfs -o " + option + " none \"$TMPDIR\" && exec \"$@\"",
                                "sh"));
        Exec call = Exec.run(command);
        assertThat(call.output()).hasLineCount(1).contains(temp.toString(), "TMPDIR");
        assertThat(call.status()).isOne();
    }

    private ProcessBuilder inTmpdir(String words, Path temp) {
        ProcessBuilder command = new Jar(folder).command(words);
        command.command().removeIf(word -> word.startsWith("-Djava.io.tmpdir="));
        command.environment().put("TMPDIR", temp.toString());
        return command;
    }

    @Test
    void tmpdirCountsWhateverItsName() throws IOException {
        Path temp = folder.resolve("a b, c:d='e' \"%p\"");
        String words = "codec --impl lz4-jna --op compress --workload toast --quick --rounds 2 --profile";
        assertThat(Exec.run(inTmpdir(words, temp)).output()).hasLineCount(1).contains(temp.toString());
        assertThat(new Jar(folder)
                        .result(inTmpdir(words, Files.createDirectory(temp)))
                        .rows()
                        .getFirst()
                        .profile())
                .isNotNull();
        assertThat(temp).isDirectoryContaining("glob:**/pagedyno-" + TempFolders.userId() + ".lock");
    }

    @Test
    void moreFilesThanTheHeapCanListAreRefused() throws IOException {
        Path many = Files.createDirectory(folder.resolve("many"));
        for (int file = 0; file < 21_000; file++) {
            Files.createFile(many.resolve(String.valueOf(file)));
        }
        ProcessBuilder command = new Jar(folder).command("wal many");
        command.command().add(1, "-Xmx48m");
        assertThat(Exec.run(command).output()).hasLineCount(1).contains("many", "more than 20,000 files");
    }

    @Test
    void walKeepsItsMemoryBoundOnManyCores() throws IOException {
        WalWriter wal = new WalWriter();
        IntStream.range(0, 12_000).forEach(block -> wal.image(block, Pages.SIZE, 8000));
        var _ = wal.write(Files.createDirectory(folder.resolve("wal")));
        ProcessBuilder command = new Jar(folder).command("wal wal --sizes-only");
        command.environment().put("JAVA_TOOL_OPTIONS", "-XX:ActiveProcessorCount=128");
        assertThat(new Jar(folder).result(command).details()).containsEntry("images", 12_000);
    }

    @Test
    void anOldJavaCanLoadTheMainClass() throws IOException {
        try (JarFile jar = new JarFile(Jar.FILE.toFile())) {
            String main = jar.getManifest().getMainAttributes().getValue("Main-Class");
            byte[] head = jar.getInputStream(jar.getEntry(main.replace('.', '/') + ".class"))
                    .readNBytes(8);
            assertThat((int) head[7]).isEqualTo(ClassFile.JAVA_8_VERSION);
        }
    }

    @Test
    void aPathThatTheLocaleCannotSpellIsNamed() {
        ProcessBuilder command = new Jar(folder).command("codec --input");
        command.command().addAll(0, List.of("sh", "-c", "LC_ALL=C exec \"$@\" \"$(printf 'b\\344r')\"", "sh"));
        Exec call = Exec.run(command);
        assertThat(call.output()).contains("locale").hasLineCount(1);
        assertThat(call.status()).isOne();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    @Timeout(90)
    void afterKillNineNoServerStaysAndTheNextRunClearsUp(boolean ofTheLauncher)
            throws IOException, InterruptedException {
        var _ = Postgres.build();
        Postgres.letIn(folder);
        Process launcher = new Jar(folder)
                .command("live pgbench --quick --param scale=1")
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        while (launcher.descendants()
                .noneMatch(process -> process.info().commandLine().orElse("").contains("--transactions"))) {
            assertThat(launcher.waitFor(30, TimeUnit.MILLISECONDS)).isFalse();
        }
        List<ProcessHandle> started = launcher.descendants().toList();
        (ofTheLauncher ? launcher.toHandle() : launcher.children().findFirst().orElseThrow()).destroyForcibly();
        while (launcher.isAlive()
                || started.stream().anyMatch(process -> process.info().command().isPresent())) {
            Thread.sleep(50);
        }
        var _ = new Jar(folder)
                .result("live pgbench --quick --rounds 2 --param scale=1 --param clients=1 --param transactions=10");
        try (Stream<Path> left = Files.list(folder)) {
            assertThat(left).allMatch(file -> file.toString().matches(".*(\\.lock|a run)"));
        }
    }
}
