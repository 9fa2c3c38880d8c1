package pagedyno.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import pagedyno.harness.host.Exec;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.result.Json;
import pagedyno.harness.result.Run;

/** The packaged jar, started in a folder as users start it. */
public record Jar(Path folder) {
    public static final Path FILE = Path.of("target/pagedyno.jar").toAbsolutePath();

    public ProcessBuilder command(String words) {
        return new ProcessBuilder(Stream.concat(
                                Stream.of(
                                        Jvms.java(),
                                        "-Duser.language=de",
                                        "-Dpagedyno.hangSeconds=8",
                                        "-Djava.io.tmpdir=" + folder,
                                        "-jar",
                                        FILE.toString()),
                                Arrays.stream(words.split(" ")))
                        .toArray(String[]::new))
                .directory(folder.toFile());
    }

    public Exec run(String words) {
        return Exec.run(command(words));
    }

    /** Runs a command that must succeed, and returns what it stored. */
    public Run result(String words) {
        return result(command(words));
    }

    public Run result(ProcessBuilder builder) {
        builder.command().addAll(List.of("--out", "a run"));
        Exec call = Exec.run(builder);
        assertThat(call.status()).as(call.output()).isZero();
        assertThat(call.output()).doesNotContain("WARNING");
        return Json.read(folder.resolve("a run"));
    }

    /** Compiles a user's class into the folder. */
    public void compile(Path source) {
        assertThat(javax.tools.ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "-proc:none",
                                "-cp",
                                folder + ":" + FILE,
                                "-d",
                                folder.toString(),
                                source.toString()))
                .isZero();
    }
}
