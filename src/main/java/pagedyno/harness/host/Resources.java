package pagedyno.harness.host;

import static java.util.Objects.requireNonNull;

import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;

/** Files that lie in our jar. */
public final class Resources {
    private Resources() {}

    public static byte[] bytes(Class<?> neighbour, String name) {
        return Uncheck.get(() -> IOUtils.toByteArray(requireNonNull(neighbour.getResource(name), name)));
    }
}
