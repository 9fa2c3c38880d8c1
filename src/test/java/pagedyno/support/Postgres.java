package pagedyno.support;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import pagedyno.live.Build;

/** The server that {@code ./run.sh test} provides. */
public final class Postgres {
    private Postgres() {}

    public static Build build() {
        assumeTrue(
                System.getenv("PAGEDYNO_PG_BIN") != null, "needs a server: run ./run.sh test, or set PAGEDYNO_PG_BIN");
        return Build.find();
    }
}
