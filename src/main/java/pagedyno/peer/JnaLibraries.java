package pagedyno.peer;

import com.sun.jna.Library;
import com.sun.jna.Native;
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

    /** Binds a class's native methods to our own C, and returns the version of the compiler that built it. */
    static Map<String, String> registerBaselines(Class<?> natives) {
        Native.register(natives, openBundled("libbaselines"));
        String compiler =
                Objects.requireNonNull(Libraries.read("libbaselines.properties").getProperty("version"));
        return Map.of("cc", compiler, "jna", Libraries.version("jna"));
    }

    /** Opens a library that the build put into the jar, or says why the build could not. */
    static NativeLibrary openBundled(String library) {
        String missing = Libraries.read(library + ".properties").getProperty("missing");
        if (missing != null) {
            throw new UnsatisfiedLinkError(missing);
        }
        String name = library + ".so";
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
