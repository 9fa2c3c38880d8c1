package pagedyno.peer.binding;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.SymbolLookup;
import java.nio.file.Files;
import java.nio.file.Path;

/** The native libraries that the build put into the jar. A row's copy of this class reads the jar of that row's build. */
public final class Bundled {
    public static final String BASELINES = "libbaselines";
    public static final String POSTGRES = "libpgcommon";
    public static final String TUNED_PGLZ = "libpglztuned";
    public static final String PAGE_FAST = "libpagefast";
    public static final String PAGE_FAST_AVX2 = "libpagefastavx2";
    public static final String PAGE_FAST_PORTABLE = "libpagefastportable";
    public static final String PRELOAD = "libpreload";

    private Bundled() {}

    /**
     * Writes a new copy, which has static variables of its own once it is loaded. It stays as long as the JVM, since
     * a profile reads source lines from it.
     *
     * @throws LinkageError with the cause, where the build could not make it
     */
    public static Path unpack(String library) {

        String missing = Libraries.read(library + ".properties").getProperty("missing");
        if (missing != null) {
            throw new UnsatisfiedLinkError(missing);
        }
        try (InputStream bundled = Libraries.open(library + ".so")) {
            Path file = Files.createTempFile(library + "-", ".so");
            file.toFile().deleteOnExit();
            return Files.write(file, bundled.readAllBytes());
        } catch (IOException e) {
            throw new LinkageError("cannot unpack " + library + ": " + e.getMessage(), e);
        }
    }

    public static SymbolLookup open(String library) {
        return SymbolLookup.libraryLookup(unpack(library), Arena.global());
    }

    /** The compiler of our own C, or PostgreSQL's release. */
    public static String version(String library) {
        return requireNonNull(Libraries.read(library + ".properties").getProperty("version"));
    }
}
