package pagedyno.peer.codec;

import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import java.lang.foreign.MemorySegment;
import java.util.Map;
import pagedyno.codec.pglz.PglzStrategy;
import pagedyno.harness.result.Binding;
import pagedyno.kernel.bytes.Slices;
import pagedyno.peer.binding.Bundled;
import pagedyno.peer.binding.JnaLibraries;
import pagedyno.peer.binding.Libraries;
import pagedyno.peer.binding.NativeBuffer;
import pagedyno.peer.binding.PeerCodec;

/** PostgreSQL's own pglz, linked from its static archive by {@code src/main/c/build.sh}. */
public final class PglzNative extends PeerCodec {

    private final NativeBuffer input = new NativeBuffer();
    private final NativeBuffer output = new NativeBuffer();
    private final long strategy;

    public PglzNative() {
        this(PglzStrategy.DEFAULT);
    }

    public PglzNative(PglzStrategy strategy) {
        super(Binding.JNA, () -> Map.of("pglz", Bundled.version(Bundled.POSTGRES), "jna", Libraries.version("jna")));
        String symbol = strategy == PglzStrategy.DEFAULT ? "PGLZ_strategy_default" : "PGLZ_strategy_always";
        this.strategy =
                Pointer.nativeValue(C.LIBRARY.getGlobalVariableAddress(symbol).getPointer(0));
    }

    @Override
    public int maxCompressedLength(int length) {
        return Slices.checkLength(length) + 4;
    }

    @Override
    protected int encode(byte[] source, int from, int length, byte[] target, int to, int room) {
        long in = input.fill(source, from, length);

        // The C keeps its history in static variables.
        synchronized (PglzNative.class) {
            return output.drain(C.pglz_compress(in, length, output.reserve(room), strategy), target, to);
        }
    }

    @Override
    protected int decode(byte[] source, int from, int length, byte[] target, int to, int room) {
        long in = input.fill(source, from, length);
        return output.drain(C.pglz_decompress(in, length, output.reserve(room), room, (byte) 1), target, to);
    }

    private static final class C {
        static final NativeLibrary LIBRARY = JnaLibraries.openBundled(Bundled.POSTGRES);

        static {
            Native.register(C.class, LIBRARY);
        }

        static native int pglz_compress(long source, int length, long target, long strategy);

        static native int pglz_decompress(long source, int length, long target, int rawLength, byte checkComplete);
    }

    @Override
    protected int encode(MemorySegment source, int length, MemorySegment target, int room) {
        synchronized (PglzNative.class) {
            return C.pglz_compress(source.address(), length, target.address(), strategy);
        }
    }

    @Override
    protected int decode(MemorySegment source, int length, MemorySegment target, int room) {
        return C.pglz_decompress(source.address(), length, target.address(), room, (byte) 1);
    }
}
