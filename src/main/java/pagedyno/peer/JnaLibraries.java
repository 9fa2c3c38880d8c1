package pagedyno.peer;

import com.sun.jna.Library;
import com.sun.jna.NativeLibrary;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;

/** Opens native libraries for JNA. */
final class JnaLibraries {
    /** RTLD_NOW alone. Under JNA's default, RTLD_GLOBAL, lz4-java would bind to the system's liblz4 and not its own. */
    private static final int LOCAL_SYMBOLS = 2;

    private JnaLibraries() {}

    static NativeLibrary open(String nameOrPath) {
        return NativeLibrary.getInstance(nameOrPath, Map.of(Library.OPTION_OPEN_FLAGS, LOCAL_SYMBOLS));
    }

    /** Opens a library that the build put into the jar. */
    static NativeLibrary openBundled(String name) {
        try (InputStream bundled = Objects.requireNonNull(JnaLibraries.class.getResourceAsStream(name), name)) {
            Path file = Files.createTempFile("pagedyno-", name);
            try {
                Files.write(file, bundled.readAllBytes());
                return open(file.toString());
            } finally {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new LinkageError("cannot unpack " + name + ": " + e.getMessage(), e);
        }
    }
}
