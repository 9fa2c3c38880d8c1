package pagedyno.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import pagedyno.harness.host.Progress;
import pagedyno.harness.result.Json;
import pagedyno.harness.result.Run;

/** One call of the command line, in this JVM. */
public record Cli(int status, String out, String err) {
    public static Cli run(Object... words) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = Main.run(new Session(
                Arrays.stream(words)
                        .flatMap(word -> word instanceof String text
                                ? Arrays.stream(text.split(" "))
                                : Stream.of(word.toString()))
                        .toList(),
                new PrintStream(out, true, UTF_8),
                new Progress(new PrintStream(err, true, UTF_8))));
        // The tests of the other JVM may have held the machine.
        return new Cli(
                status,
                out.toString(UTF_8),
                err.toString(UTF_8).replaceAll("pagedyno: waiting for another run.*\n", ""));
    }

    /** Runs a command that must succeed, and returns what it stored. */
    public static Run result(Path folder, Object... words) {
        Cli call = run(
                Stream.concat(Arrays.stream(words), Stream.of("--out", folder)).toArray());
        assertThat(call.status).as(call.err).isZero();
        assertThat(call.out.lines().filter(line -> !line.contains("/") && !line.startsWith("    ")))
                .allMatch(line -> line.length() <= 100);
        return Json.read(folder);
    }

    public void failedWith(int expected, String... parts) {
        assertThat(err.lines()).hasSize(1);
        assertThat(err).contains(parts).doesNotContain("Exception");
        assertThat(status).isEqualTo(expected);
    }
}
