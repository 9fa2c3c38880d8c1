package pagedyno.support;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** The fixtures beside the checkout. A test that needs them skips where they are absent. */
public final class Shared {
    private Shared() {}

    public static Path fixture(String name) {
        Path path = Path.of("..", "shared", "fixtures", name);
        assumeTrue(Files.exists(path), "needs " + path + ", which is not part of the project");
        return path;
    }

    public static boolean isPresent() {
        return Files.exists(Path.of("..", "shared", "fixtures"));
    }
}
