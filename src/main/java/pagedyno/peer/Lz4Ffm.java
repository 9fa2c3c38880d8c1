package pagedyno.peer;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.util.Map;
import pagedyno.result.Binding;

/** The system's liblz4 through critical FFM calls, which work on the heap arrays in place. */
public final class Lz4Ffm extends PeerCodec {
    private static final SymbolLookup LIBRARY = SymbolLookup.libraryLookup(SystemLz4.LIBRARY, Arena.global());
    private static final FunctionDescriptor BLOCK_CALL =
            FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS, JAVA_INT, JAVA_INT);
    private static final MethodHandle VERSION = link("LZ4_versionNumber", FunctionDescriptor.of(JAVA_INT));
    private static final MethodHandle COMPRESS = link("LZ4_compress_default", BLOCK_CALL);
    private static final MethodHandle DECOMPRESS = link("LZ4_decompress_safe", BLOCK_CALL);

    private static MethodHandle link(String name, FunctionDescriptor signature) {
        return Linker.nativeLinker().downcallHandle(LIBRARY.findOrThrow(name), signature, Linker.Option.critical(true));
    }

    @Override
    public Binding binding() {
        return Binding.FFM;
    }

    @Override
    public Map<String, String> libraries() {
        try {
            return SystemLz4.version((int) VERSION.invokeExact());
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public int maxCompressedLength(int length) {
        return SystemLz4.bound(length);
    }

    @Override
    int encode(byte[] source, int from, int length, byte[] target, int to, int room) {
        try {
            return (int) COMPRESS.invokeExact(at(source, from), at(target, to), length, room);
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    int decode(byte[] source, int from, int length, byte[] target, int to, int room) {
        try {
            return (int) DECOMPRESS.invokeExact(at(source, from), at(target, to), length, room);
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }

    private static MemorySegment at(byte[] bytes, int offset) {
        return MemorySegment.ofArray(bytes).asSlice(offset);
    }
}
