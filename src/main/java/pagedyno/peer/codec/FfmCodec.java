package pagedyno.peer.codec;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.invoke.MethodHandles.insertArguments;
import static pagedyno.peer.binding.SystemLibraries.LZ4;
import static pagedyno.peer.binding.SystemLibraries.ZSTD;
import static pagedyno.peer.binding.SystemLibraries.link;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.result.Binding;
import pagedyno.kernel.bytes.Processor;
import pagedyno.kernel.bytes.Slices;
import pagedyno.peer.binding.Bundled;
import pagedyno.peer.binding.PeerCodec;
import pagedyno.peer.binding.SystemLibraries;

/** A codec in C that is called through the foreign function API, on the heap arrays in place. */
public final class FfmCodec extends PeerCodec {
    /** That of {@code LZ4_compress_default}: source, target, the source's length, and the room in the target. */
    private static final MethodType CALL =
            MethodType.methodType(int.class, MemorySegment.class, MemorySegment.class, int.class, int.class);

    public static final FunctionDescriptor AS_LZ4 =
            FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS, JAVA_INT, JAVA_INT);
    public static final FunctionDescriptor PGLZ_COMPRESS =
            FunctionDescriptor.of(JAVA_INT, ADDRESS, JAVA_INT, ADDRESS, JAVA_LONG);
    public static final FunctionDescriptor PGLZ_DECOMPRESS =
            FunctionDescriptor.of(JAVA_INT, ADDRESS, JAVA_INT, ADDRESS, JAVA_INT, ValueLayout.JAVA_BOOLEAN);

    private static final MethodHandle SLICE = slice();

    private static @Nullable String pageFastPath;

    private final MethodHandle compress;
    private final MethodHandle decompress;
    private final MethodHandle compressArrays;
    private final MethodHandle decompressArrays;
    private final IntUnaryOperator bound;

    /** Both functions take what {@code LZ4_compress_default} does. */
    public FfmCodec(
            MethodHandle compress, MethodHandle decompress, IntUnaryOperator bound, Map<String, String> libraries) {
        super(Binding.FFM, () -> libraries);
        this.compress = compress;
        this.decompress = decompress;
        compressArrays = onArrays(compress);
        decompressArrays = onArrays(decompress);
        this.bound = bound;
    }

    /** The system's liblz4, with the server's own calls. */
    public static FfmCodec lz4() {
        return lz4(link(LZ4, "LZ4_compress_default", JAVA_INT, ADDRESS, ADDRESS, JAVA_INT, JAVA_INT));
    }

    /** The same with {@code LZ4_compress_fast} or {@code LZ4_compress_HC}, which take a level. */
    public static FfmCodec lz4(String function, int level) {
        return lz4(insertArguments(
                link(LZ4, function, JAVA_INT, ADDRESS, ADDRESS, JAVA_INT, JAVA_INT, JAVA_INT), 4, level));
    }

    private static FfmCodec lz4(MethodHandle compress) {
        return new FfmCodec(
                compress,
                link(LZ4, "LZ4_decompress_safe", JAVA_INT, ADDRESS, ADDRESS, JAVA_INT, JAVA_INT),
                SystemLibraries::lz4Bound,
                SystemLibraries.lz4Version());
    }

    /** The system's libzstd at level 3, with the server's own calls. */
    public static FfmCodec zstd() {
        MethodHandle compress =
                link(ZSTD, "ZSTD_compress", JAVA_LONG, ADDRESS, JAVA_LONG, ADDRESS, JAVA_LONG, JAVA_INT);
        MethodHandle decompress = link(ZSTD, "ZSTD_decompress", JAVA_LONG, ADDRESS, JAVA_LONG, ADDRESS, JAVA_LONG);
        return new FfmCodec(
                reordered(insertArguments(compress, 4, 3), 1, 3, 0, 2),
                reordered(decompress, 1, 3, 0, 2),
                SystemLibraries::zstdBound,
                SystemLibraries.zstdVersion());
    }

    /** A bundled pglz. The C keeps its history in static variables, so each instance loads a copy of its own. */
    public static FfmCodec pglz(String library, String label) {
        SymbolLookup symbols = Bundled.open(library);
        // A null strategy is the default one.
        return pglz(
                link(symbols, "pglz_compress", PGLZ_COMPRESS),
                link(symbols, "pglz_decompress", PGLZ_DECOMPRESS),
                0,
                Map.of(label, Bundled.version(library)));
    }

    /** The decoder is asked to check that a block is complete. */
    public static FfmCodec pglz(
            MethodHandle compress, MethodHandle decompress, long strategy, Map<String, String> libraries) {
        return new FfmCodec(
                reordered(insertArguments(compress, 3, strategy), 0, 2, 1),
                reordered(insertArguments(decompress, 4, true), 0, 2, 1, 3),
                length -> Slices.checkLength(length) + 4,
                libraries);
    }

    /** Our C for page-fast. */
    public static FfmCodec pageFast() {
        SymbolLookup symbols = Bundled.open(pageFastLibrary());
        return new FfmCodec(
                link(symbols, "page_fast_compress", AS_LZ4),
                link(symbols, "page_fast_decompress", AS_LZ4),
                length -> Slices.checkLength(length) + 1,
                Map.of("page-fast", Bundled.version(Bundled.PAGE_FAST)));
    }

    /** The C does without what the Java must, so that a flag of the JVM sets like against like. */
    private static String pageFastLibrary() {
        return Processor.HAS_VBMI2
                ? Bundled.PAGE_FAST
                : Processor.HAS_BMI2 ? Bundled.PAGE_FAST_AVX2 : Bundled.PAGE_FAST_PORTABLE;
    }

    /** Asks that C which instructions it uses on this processor. Asking loads a copy of it, so the answer is kept. */
    public static synchronized String pageFastPath() {
        if (pageFastPath == null) {
            MemorySegment text = (MemorySegment)
                    SystemLibraries.call(link(Bundled.open(pageFastLibrary()), "page_fast_path", ADDRESS));
            pageFastPath = text.reinterpret(Long.MAX_VALUE).getString(0);
        }
        return pageFastPath;
    }

    /** Gives a function the signature of {@link #CALL}. Each place says which of that one's arguments it takes there. */
    private static MethodHandle reordered(MethodHandle function, int... places) {
        MethodType narrowed = MethodType.methodType(
                int.class,
                IntStream.of(places).<Class<?>>mapToObj(CALL::parameterType).toList());
        return MethodHandles.permuteArguments(MethodHandles.explicitCastArguments(function, narrowed), CALL, places);
    }

    /** The segments are made within the handle, which the JIT compiles as a whole, so that a call allocates nothing. */
    private static MethodHandle onArrays(MethodHandle call) {
        return MethodHandles.collectArguments(MethodHandles.collectArguments(call, 1, SLICE), 0, SLICE);
    }

    private static MethodHandle slice() {
        try {
            return MethodHandles.lookup()
                    .findStatic(
                            SystemLibraries.class,
                            "at",
                            MethodType.methodType(MemorySegment.class, byte[].class, int.class));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public int maxCompressedLength(int length) {
        return bound.applyAsInt(length);
    }

    @Override
    protected int encode(byte[] source, int from, int length, byte[] target, int to, int room) {
        return orRefused(call(compressArrays, source, from, length, target, to, room));
    }

    private static int orRefused(int written) {
        return written <= 0 ? REFUSED : written;
    }

    @Override
    protected int decode(byte[] source, int from, int length, byte[] target, int to, int room) {
        return call(decompressArrays, source, from, length, target, to, room);
    }

    private static int call(
            MethodHandle function, byte[] source, int from, int length, byte[] target, int to, int room) {
        try {
            return (int) function.invokeExact(source, from, target, to, length, room);
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public int encode(MemorySegment source, int length, MemorySegment target, int room) {
        return orRefused(call(compress, source, length, target, room));
    }

    @Override
    public int decode(MemorySegment source, int length, MemorySegment target, int room) {
        return call(decompress, source, length, target, room);
    }

    private static int call(MethodHandle function, MemorySegment source, int length, MemorySegment target, int room) {
        try {
            return (int) function.invokeExact(source, target, length, room);
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }
}
