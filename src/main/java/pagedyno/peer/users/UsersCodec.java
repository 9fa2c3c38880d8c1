package pagedyno.peer.users;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.util.stream.Collectors.joining;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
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
import pagedyno.peer.codec.FfmCodec;

/**
 * The user's C, as it is checked. It works on copies outside the heap, with guard bytes after its room. So it cannot
 * damage the heap unseen, and a call that hangs does not stop the JVM from saying so. What is timed is {@link #inPlace}.
 */
public final class UsersCodec extends PeerCodec {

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
    private final FfmCodec copied;
    private final @Nullable BlockCodec otherEncoder;
    private final @Nullable BlockCodec otherDecoder;
    private final NativeBuffer input = new NativeBuffer();
    private final NativeBuffer output = new NativeBuffer();

    /** The format's own library stands in for a function that the user's lacks. */
    public UsersCodec(UsersLibrary library, Supplier<? extends BlockCodec> definer) {
        super(Binding.FFM, () -> Map.of(library.name(), library.provenance()));
        this.library = library;
        exported = Interface.of(library);
        copied = linked();
        otherEncoder = exported.compressesIn(library) ? null : definer.get();
        otherDecoder = exported.decompressesIn(library) ? null : definer.get();
    }

    /** The same functions, called on the heap arrays as our own C is, and with no copy that their peer does not make. */
    public BlockCodec inPlace() {
        return linked(Linker.Option.critical(true));
    }

    private FfmCodec linked(Linker.Option... options) {
        if (exported != Interface.PGLZ) {
            return new FfmCodec(
                    link(exported.compress, FfmCodec.AS_LZ4, options),
                    link(exported.decompress, FfmCodec.AS_LZ4, options),
                    this::maxCompressedLength,
                    libraries());
        }
        long strategy = library.symbols()
                .find("PGLZ_strategy_default")
                .map(pointer -> pointer.reinterpret(Long.BYTES).get(JAVA_LONG, 0))
                .orElse(STRATEGY.address());
        return FfmCodec.pglz(
                link(exported.compress, FfmCodec.PGLZ_COMPRESS, options),
                link(exported.decompress, FfmCodec.PGLZ_DECOMPRESS, options),
                strategy,
                libraries());
    }

    /** A function that the library lacks has no row, and is never called. */
    private MethodHandle link(String name, FunctionDescriptor type, Linker.Option... options) {
        return library.symbols()
                .find(name)
                .map(function -> Linker.nativeLinker().downcallHandle(function, type, options))
                .orElseGet(() -> MethodHandles.empty(type.toMethodType()));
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
        if (otherEncoder != null) {
            return otherEncoder.compress(source, from, length, target, to);
        }
        return drain(copied.encode(copy(source, from, length), length, guarded(room), room), target, to, room);
    }

    @Override
    protected int decode(byte[] source, int from, int length, byte[] target, int to, int room) {
        if (otherDecoder != null) {
            otherDecoder.decompress(source, from, length, target, to, room);
            return room;
        }
        return drain(copied.decode(copy(source, from, length), length, guarded(room), room), target, to, room);
    }

    @Override
    protected int encode(MemorySegment source, int length, MemorySegment target, int room) {
        return otherEncoder != null
                ? otherEncoder.compress(source, target)
                : copied.encode(source, length, target, room);
    }

    @Override
    protected int decode(MemorySegment source, int length, MemorySegment target, int room) {
        if (otherDecoder != null) {
            otherDecoder.decompress(source, target);
            return room;
        }
        return copied.decode(source, length, target, room);
    }

    private MemorySegment copy(byte[] source, int from, int length) {
        var _ = input.fill(source, from, length);
        return input.memory();
    }

    private MemorySegment guarded(int room) {
        var _ = output.reserve(room + SPARE_BYTES);
        for (int word = 0; word < GUARD_WORDS; word++) {
            output.memory().set(ValueLayout.JAVA_LONG_UNALIGNED, room + (long) word * Long.BYTES, GUARD);
        }
        return output.memory();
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
