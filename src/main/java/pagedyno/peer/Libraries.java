package pagedyno.peer;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;

/** What the build recorded about the libraries in the jar. */
public final class Libraries {
    private Libraries() {}

    public static String version(String library) {
        return Objects.requireNonNull(read("libraries.properties").getProperty(library), library);
    }

    static Map<String, String> named(String library) {
        return Map.of(library, version(library));
    }

    static Properties read(String resource) {
        try (InputStream in = Objects.requireNonNull(Libraries.class.getResourceAsStream(resource), resource)) {
            Properties properties = new Properties();
            properties.load(in);
            return properties;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
