package pagedyno.peer;

import java.lang.foreign.Arena;
import java.lang.foreign.SymbolLookup;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import pagedyno.peer.binding.Bundled;
import pagedyno.peer.binding.SystemLibraries;
import pagedyno.peer.users.UsersCodec;
import pagedyno.peer.users.UsersLibrary;

/**
 * A codec as C can load it, for {@code codec_preload.c}.
 *
 * @param api the name that this file has for its functions' signatures
 * @param libraries paths, or names for the system's loader; the second supplies a function that the first lacks
 */
public record SharedCodec(String api, List<String> libraries, int level) {
    public static SharedCodec bundled(String api, String library) {
        return new SharedCodec(api, List.of(Bundled.unpack(library).toString()), 0);
    }

    public static SharedCodec level(String api, int level) {
        return new SharedCodec(api, List.of(api.equals("zstd") ? SystemLibraries.ZSTD : SystemLibraries.LZ4), level);
    }

    public static SharedCodec snappy() {
        return new SharedCodec("snappy", List.of(SystemLibraries.SNAPPY), 0);
    }

    public static SharedCodec of(UsersLibrary library) {
        UsersCodec.Interface exported = UsersCodec.Interface.of(library);
        List<String> libraries = new ArrayList<>(List.of(library.file().toString()));
        if (exported.compressesIn(library) != exported.decompressesIn(library)) {
            libraries.add(
                    exported == UsersCodec.Interface.PGLZ
                            ? Bundled.unpack(Bundled.POSTGRES).toString()
                            : SystemLibraries.LZ4);
        }
        return new SharedCodec(exported.name().toLowerCase(Locale.ROOT), libraries, 0);
    }

    /** Throws where a library does not load on this machine. */
    public void checkLoads() {
        try (Arena arena = Arena.ofConfined()) {
            libraries.forEach(library -> SymbolLookup.libraryLookup(library, arena));
        }
    }
}
