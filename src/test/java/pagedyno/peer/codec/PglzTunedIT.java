package pagedyno.peer.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import pagedyno.support.Samples;
import pagedyno.support.Sanitized;

/** Our C against PostgreSQL's, under the address and undefined-behaviour sanitizers. {@code -Dpglz.rounds=N} makes it a long run. */
class PglzTunedIT {
    @Test
    void writesAndRefusesWhatPostgresqlDoes(@TempDir Path folder) throws IOException {
        String archives = System.getenv("PAGEDYNO_PG_LIB");
        assumeTrue(archives != null, "needs PostgreSQL's archive: run ./run.sh test");
        Sanitized program = Sanitized.build(
                folder, "-std=gnu99", "src/test/c/pglz_differential.c", archives + "/libpgcommon_shlib.a");
        ByteArrayOutputStream pages = new ByteArrayOutputStream();
        Samples.PAGES.forEach(page -> pages.writeBytes(page.bytes()));
        assertThat(program.run(
                        System.getProperty("pglz.rounds", "9000"),
                        Files.write(folder.resolve("pages"), pages.toByteArray())))
                .matches("\\d{5,} streams agree");
    }
}
