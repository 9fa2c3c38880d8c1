package pagedyno.support;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import pagedyno.postgres.live.Build;

/** The server that {@code ./run.sh test} provides. */
public final class Postgres {
    private Postgres() {}

    public static Build build() {
        assumeTrue(
                System.getenv("PAGEDYNO_PG_BIN") != null, "needs a server: run ./run.sh test, or set PAGEDYNO_PG_BIN");
        return Build.find();
    }

    /** Under root the server runs as another user, whom a temporary folder would shut out. */
    public static Path letIn(Path folder) throws IOException {
        return Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
    }
}
