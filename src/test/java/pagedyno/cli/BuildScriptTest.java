package pagedyno.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import pagedyno.harness.host.Exec;

/** {@code run.sh build} on a tiny checkout, with a Maven that notes each call and packs the one source. */
class BuildScriptTest {
    @TempDir
    Path root;

    @BeforeEach
    void makeACheckout() throws IOException {
        for (String script : List.of("run.sh", "scripts/tools.sh", "scripts/build.sh")) {
            write(script, Files.readString(Path.of(script)));
        }
        write("pom.xml", "");
        write("src/main/A.java", "one");
        Path maven = write("bin/mvn", """
                #!/bin/sh
                echo call >>calls
                grep -q broken src/main/A.java && echo '[ERROR] A.java: broken' && exit 1
                grep -q endless src/main/A.java && exec sleep 600
                sleep 0.5 && mkdir -p target && cp src/main/A.java target/pagedyno.jar
                """);
        Files.setPosixFilePermissions(maven, PosixFilePermissions.fromString("rwx------"));
        write(".tools/conda/cc/bin/cc", "");
        write(".tools/conda/libpgcommon/lib/libpgcommon_shlib.a", "");
    }

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(root.resolve(name).getParent());
        return Files.writeString(root.resolve(name), text);
    }

    private Process start() throws IOException {
        ProcessBuilder call = new ProcessBuilder("bash", "run.sh", "build").directory(root.toFile());
        call.environment().remove("PAGEDYNO_TOOLS");
        call.environment().put("PATH", root.resolve("bin") + ":" + System.getenv("PATH"));
        return call.redirectErrorStream(true).start();
    }

    private static Path jarOf(Process call) {
        return Path.of(Exec.finish(call).lastLine());
    }

    @Test
    void twoCallsAtOnceBuildOnceAndAnEditLeavesTheirJarAlone() throws IOException {
        Process other = start();
        Path first = jarOf(start());
        assertThat(jarOf(other)).isEqualTo(first);
        assertThat(root.resolve("calls")).content().hasLineCount(1);

        write("src/main/A.java", "two");
        assertThat(jarOf(start())).hasContent("two");
        assertThat(first).hasContent("one");
    }

    @Test
    void aFailedBuildShowsItsErrorAndLeavesNoLock() throws IOException {
        write("src/main/A.java", "broken");
        Exec call = Exec.finish(start());
        assertThat(call.status()).isOne();
        assertThat(call.output()).contains("A.java: broken", "the build failed");
        assertThat(root.resolve(".tools/builds")).isDirectoryNotContaining("glob:**.jar*");
        write("src/main/A.java", "mended");
        assertThat(jarOf(start())).hasContent("mended");
    }

    @Test
    void aKilledBuildLeavesNoLockWhoeverGetsItsProcessId() throws IOException, InterruptedException {
        write("src/main/A.java", "endless");
        Process killed = start();
        while (!Files.exists(root.resolve("calls"))) {
            assertThat(killed.waitFor(20, TimeUnit.MILLISECONDS)).isFalse();
        }
        Stream.concat(Stream.of(killed.toHandle()), killed.descendants())
                .toList()
                .forEach(ProcessHandle::destroyForcibly);
        Files.createSymbolicLink(
                root.resolve(".tools/build.lock"),
                Path.of("" + ProcessHandle.current().pid()));
        write("src/main/A.java", "one");

        assertThat(jarOf(start())).hasContent("one");
    }
}
