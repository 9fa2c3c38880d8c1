package pagedyno.support;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import pagedyno.harness.host.Exec;

/** Other people's programs, which {@code .ci/run} installs. */
public final class Programs {
    private Programs() {}

    public static void assume(String name) {
        assumeTrue(
                Exec.run(new ProcessBuilder("sh", "-c", "command -v \"$0\"", name))
                                .status()
                        == 0,
                "needs " + name + " on the PATH");
    }
}
