package pagedyno.peer.binding;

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

    public static Map<String, String> named(String library) {
        return Map.of(library, version(library));
    }

    /** Revisions are read too, so the folder keeps its name. */
    static InputStream open(String resource) {
        InputStream in = Libraries.class.getClassLoader().getResourceAsStream("pagedyno/peer/" + resource);
        if (in == null) {
            throw new UnsatisfiedLinkError("the build has no " + resource);
        }
        return in;
    }

    static Properties read(String resource) {
        try (InputStream in = open(resource)) {
            Properties properties = new Properties();
            properties.load(in);
            return properties;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
