package pagedyno;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import pagedyno.codec.CodecFuzzer;
import pagedyno.delta.DeltaFuzzer;
import pagedyno.harness.host.Exec;
import pagedyno.harness.host.Jvms;
import pagedyno.input.wal.WalFuzzer;

/** A short, seeded run of Jazzer. {@code -Dfuzz.seconds=N} makes it a long one with a fresh seed. */
@Tag("long")
class FuzzIT {
    static Stream<Arguments> targets() {
        return Stream.of(
                Arguments.of(CodecFuzzer.class, CodecFuzzer.seeds()),
                Arguments.of(DeltaFuzzer.class, DeltaFuzzer.seeds()),
                Arguments.of(WalFuzzer.class, WalFuzzer.seeds()));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("targets")
    void findsNoCrashHangOrRunawayAllocation(Class<?> target, List<byte[]> seeds, @TempDir Path corpus)
            throws IOException {
        for (int i = 0; i < seeds.size(); i++) {
            Files.write(corpus.resolve("seed" + i), seeds.get(i));
        }
        int seconds = Integer.getInteger("fuzz.seconds", 0);
        List<String> command = new ArrayList<>(List.of(Jvms.java(), "-Xmx400m"));
        command.addAll(Jvms.ACCESS);
        command.addAll(List.of(
                "-cp",
                System.getProperty("java.class.path"),
                "com.code_intelligence.jazzer.Jazzer",
                "--target_class=" + target.getName(),
                "--instrumentation_includes=pagedyno.**",
                "--instrumentation_excludes=pagedyno.support.**:pagedyno.input.wal.WalWriter",
                "--trace=none",
                "--reproducer_path=target",
                "-artifact_prefix=target/",
                "-timeout=20",
                "-max_len=9000",
                corpus.toString()));
        command.addAll(seconds > 0 ? List.of("-max_total_time=" + seconds) : List.of("-seed=1", "-runs=3000"));
        Exec jazzer = Exec.run(new ProcessBuilder(command));
        assertThat(jazzer.status()).as(jazzer.output()).isZero();
        assertThat(jazzer.lastLine()).startsWith("Done ");
        System.out.println(target.getSimpleName() + ": " + jazzer.lastLine());
    }
}
