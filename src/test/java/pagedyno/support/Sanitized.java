package pagedyno.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import pagedyno.harness.host.Exec;

/** A C program of the tests, built with the address and undefined-behaviour sanitizers. */
public record Sanitized(Path program) {
    public static Sanitized build(Path folder, String... arguments) {
        Path program = folder.resolve("sanitized");
        ProcessBuilder compiler = new ProcessBuilder(
                System.getenv().getOrDefault("PAGEDYNO_CC", "cc"),
                "-O2",
                "-g",
                "-Wall",
                "-Wextra",
                "-Werror",
                "-fsanitize=address,undefined",
                "-fno-sanitize-recover=all",
                "-o",
                program.toString());
        compiler.command().addAll(List.of(arguments));
        Exec build = Exec.run(compiler);
        assertThat(build.status()).as(build.output()).isZero();
        return new Sanitized(program);
    }

    /** Returns all that it printed. */
    public String run(Object... arguments) {
        // A fixed address space, since the sanitizer of older compilers cannot start under a newer kernel's random one.
        ProcessBuilder run =
                Exec.run(new ProcessBuilder("setarch", "-R", "true")).succeeded()
                        ? new ProcessBuilder("setarch", "-R", program.toString())
                        : new ProcessBuilder(program.toString());
        Arrays.stream(arguments).map(String::valueOf).forEach(run.command()::add);
        run.environment().put("ASAN_OPTIONS", "detect_leaks=0");
        return Exec.run(run).output();
    }
}
