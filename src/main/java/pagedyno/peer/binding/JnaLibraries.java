package pagedyno.peer.binding;

import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import java.util.Map;

/** Opens native libraries for JNA. */
public final class JnaLibraries {
    /** RTLD_NOW alone. Under JNA's default, RTLD_GLOBAL, lz4-java would bind to the system's liblz4 and not its own. */
    private static final int LOCAL_SYMBOLS = 2;

    private JnaLibraries() {}

    public static NativeLibrary open(String nameOrPath) {
        return NativeLibrary.getInstance(nameOrPath, Map.of(Library.OPTION_OPEN_FLAGS, LOCAL_SYMBOLS));
    }

    /** Binds a class's native methods to our own C, and returns the version of the compiler that built it. */
    public static Map<String, String> registerBaselines(Class<?> natives) {
        Native.register(natives, open(Bundled.unpack(Bundled.BASELINES).toString()));
        return Map.of("compiler", Bundled.version(Bundled.BASELINES), "jna", Libraries.version("jna"));
    }

    public static NativeLibrary openBundled(String library) {
        return open(Bundled.unpack(library).toString());
    }
}
