package pagedyno.peer.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import pagedyno.harness.host.Exec;
import pagedyno.support.Samples;

/** Our C against PostgreSQL's, under the address and undefined-behaviour sanitizers. {@code -Dpglz.rounds=N} makes it a long run. */
class PglzTunedIT {
    @Test
    void writesAndRefusesWhatPostgresqlDoes(@TempDir Path folder) throws IOException {
        String archives = System.getenv("PAGEDYNO_PG_LIB");
        assumeTrue(archives != null, "needs PostgreSQL's archive: run ./run.sh test");
        Path program = folder.resolve("differential");
        Exec build = Exec.run(new ProcessBuilder(
                System.getenv().getOrDefault("PAGEDYNO_CC", "cc"),
                "-std=gnu99",
                "-O2",
                "-g",
                "-Wall",
                "-Wextra",
                "-Werror",
                "-fsanitize=address,undefined",
                "-fno-sanitize-recover=all",
                "-o",
                program.toString(),
                "src/test/c/pglz_differential.c",
                archives + "/libpgcommon_shlib.a"));
        assertThat(build.status()).as(build.output()).isZero();
        ByteArrayOutputStream pages = new ByteArrayOutputStream();
        Samples.PAGES.forEach(page -> pages.writeBytes(page.bytes()));
        // A fixed address space, since the sanitizer of older compilers cannot start under a newer kernel's random one.
        ProcessBuilder run = new ProcessBuilder(
                "setarch",
                "-R",
                program.toString(),
                System.getProperty("pglz.rounds", "9000"),
                Files.write(folder.resolve("pages"), pages.toByteArray()).toString());
        if (!Exec.run(new ProcessBuilder("setarch", "-R", "true")).succeeded()) {
            run.command().subList(0, 2).clear();
        }
        run.environment().put("ASAN_OPTIONS", "detect_leaks=0");
        assertThat(Exec.run(run).output()).matches("\\d{5,} streams agree");
    }
}
