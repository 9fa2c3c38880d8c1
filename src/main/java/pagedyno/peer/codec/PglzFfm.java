package pagedyno.peer.codec;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.util.Map;
import pagedyno.harness.result.Binding;
import pagedyno.kernel.bytes.Slices;
import pagedyno.peer.binding.Bundled;
import pagedyno.peer.binding.PeerCodec;
import pagedyno.peer.binding.SystemLibraries;

/** A C pglz, called on the heap arrays in place. */
public final class PglzFfm extends PeerCodec {
    private static final MethodHandle COMPRESS = Linker.nativeLinker()
            .downcallHandle(
                    FunctionDescriptor.of(JAVA_INT, ADDRESS, JAVA_INT, ADDRESS, JAVA_LONG),
                    Linker.Option.critical(true));
    private static final MethodHandle DECOMPRESS = Linker.nativeLinker()
            .downcallHandle(
                    FunctionDescriptor.of(JAVA_INT, ADDRESS, JAVA_INT, ADDRESS, JAVA_INT, ValueLayout.JAVA_BOOLEAN),
                    Linker.Option.critical(true));

    /** The C takes a null strategy for its default. */
    private static final long DEFAULT_STRATEGY = 0;

    private final MemorySegment compress;
    private final MemorySegment decompress;
    private final Map<String, String> libraries;

    /** The C keeps its history in static variables, so each instance loads a copy of its own. */
    private PglzFfm(String library, String label, ClassLoader build) {
        SymbolLookup symbols = Bundled.open(library, build);
        compress = symbols.findOrThrow("pglz_compress");
        decompress = symbols.findOrThrow("pglz_decompress");
        libraries = Map.of(label, Bundled.version(library));
    }

    public static PglzFfm postgres() {
        return new PglzFfm(Bundled.POSTGRES, "pglz", PglzFfm.class.getClassLoader());
    }

    public static PglzFfm tuned(ClassLoader build) {
        return new PglzFfm(Bundled.TUNED_PGLZ, "pglz-tuned", build);
    }

    @Override
    public Binding binding() {
        return Binding.FFM;
    }

    @Override
    public Map<String, String> libraries() {
        return libraries;
    }

    @Override
    public int maxCompressedLength(int length) {
        return Slices.checkLength(length) + 4;
    }

    @Override
    protected int encode(byte[] source, int from, int length, byte[] target, int to, int room) {
        try {
            return (int) COMPRESS.invokeExact(
                    compress,
                    SystemLibraries.at(source, from),
                    length,
                    SystemLibraries.at(target, to),
                    DEFAULT_STRATEGY);
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    protected int decode(byte[] source, int from, int length, byte[] target, int to, int room) {
        try {
            return (int) DECOMPRESS.invokeExact(
                    decompress, SystemLibraries.at(source, from), length, SystemLibraries.at(target, to), room, true);
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }
}
