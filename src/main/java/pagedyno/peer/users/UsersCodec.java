package pagedyno.peer.users;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import pagedyno.codec.BlockCodec;
import pagedyno.harness.result.Binding;
import pagedyno.harness.result.Failure;
import pagedyno.peer.binding.NativeBuffer;
import pagedyno.peer.binding.PeerCodec;
import pagedyno.peer.binding.SystemLibraries;

/**
 * The user's C behind our contract. It works on copies outside the heap, with guard bytes after its room. So it cannot
 * damage the heap unseen, and a call that hangs does not stop the JVM from saying so.
 */
public final class UsersCodec extends PeerCodec {
    private static final MethodHandle PGLZ_COMPRESS = call(JAVA_LONG, JAVA_INT, JAVA_LONG, JAVA_LONG);
    private static final MethodHandle PGLZ_DECOMPRESS =
            call(JAVA_LONG, JAVA_INT, JAVA_LONG, JAVA_INT, ValueLayout.JAVA_BOOLEAN);
    private static final MethodHandle LZ4_EITHER = call(JAVA_LONG, JAVA_LONG, JAVA_INT, JAVA_INT);

    /** The fields of {@code PGLZ_strategy_default}. */
    private static final MemorySegment STRATEGY =
            Arena.global().allocateFrom(JAVA_INT, 32, Integer.MAX_VALUE, 25, 1024, 128, 10);

    private static final long GUARD = 0x6472617567_A55A3CL;
    private static final int GUARD_WORDS = 4;

    /** An overrun of up to this length harms nothing but the guard. */
    private static final int SPARE_BYTES = 1 << 16;

    /** The two functions that a library may export. One that has several of these is taken for the first. */
    public enum Interface {
        OWN("codec_compress", "codec_decompress"),
        PGLZ("pglz_compress", "pglz_decompress"),
        LZ4("LZ4_compress_default", "LZ4_decompress_safe");

        private final String compress;
        private final String decompress;

        Interface(String compress, String decompress) {
            this.compress = compress;
            this.decompress = decompress;
        }

        public static Interface of(UsersLibrary library) {
            Interface found = Arrays.stream(values())
                    .filter(one -> one.compressesIn(library) || one.decompressesIn(library))
                    .findFirst()
                    .orElseThrow(() -> new Failure(library.name() + ": exports no codec; it needs "
                            + Arrays.stream(values())
                                    .map(one -> one.compress + " and " + one.decompress)
                                    .collect(joining(", or "))));
            if (found == OWN && found.compressesIn(library) != found.decompressesIn(library)) {
                throw new Failure(
                        library.name() + ": a format of its own needs both codec_compress and codec_decompress");
            }
            return found;
        }

        public boolean compressesIn(UsersLibrary library) {
            return library.symbols().find(compress).isPresent();
        }

        public boolean decompressesIn(UsersLibrary library) {
            return library.symbols().find(decompress).isPresent();
        }
    }

    private final UsersLibrary library;
    private final Interface exported;
    private final @Nullable MemorySegment compress;
    private final @Nullable MemorySegment decompress;
    private final @Nullable BlockCodec otherHalf;
    private final long strategy;
    private final NativeBuffer input = new NativeBuffer();
    private final NativeBuffer output = new NativeBuffer();

    /** The format's own library stands in for a function that the user's lacks. */
    public UsersCodec(UsersLibrary library, Supplier<? extends BlockCodec> definer) {
        this.library = library;
        exported = Interface.of(library);
        SymbolLookup symbols = library.symbols();
        compress = symbols.find(exported.compress).orElse(null);
        decompress = symbols.find(exported.decompress).orElse(null);
        otherHalf = compress == null || decompress == null ? definer.get() : null;
        strategy = symbols.find("PGLZ_strategy_default")
                .map(pointer -> pointer.reinterpret(Long.BYTES).get(JAVA_LONG, 0))
                .orElse(STRATEGY.address());
    }

    private static MethodHandle call(MemoryLayout... arguments) {
        return Linker.nativeLinker().downcallHandle(FunctionDescriptor.of(JAVA_INT, arguments));
    }

    @Override
    public Binding binding() {
        return Binding.FFM;
    }

    @Override
    public Map<String, String> libraries() {
        return Map.of(library.name(), library.provenance());
    }

    @Override
    public int maxCompressedLength(int length) {
        return switch (exported) {
            case PGLZ -> length + 4;
            case LZ4 -> SystemLibraries.lz4Bound(length);
            case OWN -> length + length / 4 + 1024;
        };
    }

    @Override
    protected int encode(byte[] source, int from, int length, byte[] target, int to, int room) {
        if (compress == null) {
            return requireNonNull(otherHalf).compress(source, from, length, target, to);
        }
        return drain(
                callCompress(compress, input.fill(source, from, length), length, guard(room), room), target, to, room);
    }

    /** Blocks that lie outside the heap are used in place. The guarded copies have checked the code before. */
    @Override
    protected int encode(MemorySegment source, int length, MemorySegment target, int room) {
        return compress == null
                ? requireNonNull(otherHalf).compress(source, target)
                : callCompress(compress, source.address(), length, target.address(), room);
    }

    private int callCompress(MemorySegment function, long in, int length, long out, int room) {
        try {
            int written = exported == Interface.PGLZ
                    ? (int) PGLZ_COMPRESS.invokeExact(function, in, length, out, strategy)
                    : (int) LZ4_EITHER.invokeExact(function, in, out, length, room);
            return written <= 0 ? REFUSED : written;
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    protected int decode(byte[] source, int from, int length, byte[] target, int to, int room) {
        if (decompress == null) {
            requireNonNull(otherHalf).decompress(source, from, length, target, to, room);
            return room;
        }
        return drain(
                callDecompress(decompress, input.fill(source, from, length), length, guard(room), room),
                target,
                to,
                room);
    }

    @Override
    protected int decode(MemorySegment source, int length, MemorySegment target, int room) {
        if (decompress == null) {
            requireNonNull(otherHalf).decompress(source, target);
            return room;
        }
        return callDecompress(decompress, source.address(), length, target.address(), room);
    }

    private int callDecompress(MemorySegment function, long in, int length, long out, int room) {
        try {
            return exported == Interface.PGLZ
                    ? (int) PGLZ_DECOMPRESS.invokeExact(function, in, length, out, room, true)
                    : (int) LZ4_EITHER.invokeExact(function, in, out, length, room);
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }

    private long guard(int room) {
        long address = output.reserve(room + SPARE_BYTES);
        for (int word = 0; word < GUARD_WORDS; word++) {
            output.memory().set(ValueLayout.JAVA_LONG_UNALIGNED, room + (long) word * Long.BYTES, GUARD);
        }
        return address;
    }

    private int drain(int written, byte[] target, int to, int room) {
        boolean fits = written <= room;
        for (int word = 0; word < GUARD_WORDS; word++) {
            fits &= output.memory().get(ValueLayout.JAVA_LONG_UNALIGNED, room + (long) word * Long.BYTES) == GUARD;
        }
        if (!fits) {
            throw new Failure("it wrote past its " + room + " bytes of room");
        }
        return output.drain(written, target, to);
    }
}
