package pagedyno.support;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.List;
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

    /** The start of a command that runs a program for ARM, on the core of Graviton2. */
    public static List<String> onArm(String libraries, String program) {
        assume("qemu-aarch64");
        return List.of("qemu-aarch64", "-cpu", "neoverse-n1", "-L", libraries, program);
    }
}
