package pagedyno.peer.binding;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.util.Objects.requireNonNullElse;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.util.Map;

/** The liblz4 and libzstd that a server on this machine would link. {@code run.sh} names what it found or installed. */
public final class SystemLibraries {
    public static final String LZ4 = requireNonNullElse(System.getenv("PAGEDYNO_LIBLZ4"), "liblz4.so.1");
    public static final String ZSTD = requireNonNullElse(System.getenv("PAGEDYNO_LIBZSTD"), "libzstd.so.1");

    public static final String SNAPPY = requireNonNullElse(System.getenv("PAGEDYNO_LIBSNAPPY"), "libsnappy.so.1");

    private SystemLibraries() {}

    /** Links a critical call, which may work on heap arrays in place. */
    public static MethodHandle link(String library, String name, MemoryLayout result, MemoryLayout... arguments) {
        return link(SymbolLookup.libraryLookup(library, Arena.global()), name, result, arguments);
    }

    public static MethodHandle link(SymbolLookup library, String name, MemoryLayout result, MemoryLayout... arguments) {
        return link(library, name, FunctionDescriptor.of(result, arguments));
    }

    public static MethodHandle link(SymbolLookup library, String name, FunctionDescriptor type) {
        return Linker.nativeLinker().downcallHandle(library.findOrThrow(name), type, Linker.Option.critical(true));
    }

    public static MemorySegment at(byte[] bytes, int offset) {
        return MemorySegment.ofArray(bytes).asSlice(offset);
    }

    /** {@code LZ4_COMPRESSBOUND}, without the cost of a call. */
    public static int lz4Bound(int length) {
        return length + length / 255 + 16;
    }

    /** {@code ZSTD_COMPRESSBOUND}, likewise. */
    public static int zstdBound(int length) {
        return length + (length >> 8) + (Math.max(0, (128 << 10) - length) >> 11);
    }

    public static Map<String, String> lz4Version() {
        return version("liblz4", (int) call(link(LZ4, "LZ4_versionNumber", JAVA_INT)));
    }

    public static Map<String, String> zstdVersion() {
        return version("libzstd", (int) call(link(ZSTD, "ZSTD_versionNumber", JAVA_INT)));
    }

    /** Calls a function without arguments, where its speed does not matter. */
    public static Object call(MethodHandle function) {
        try {
            return function.invoke();
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }

    public static Map<String, String> version(String name, int number) {
        return Map.of(name, number / 10000 + "." + number / 100 % 100 + "." + number % 100);
    }
}
