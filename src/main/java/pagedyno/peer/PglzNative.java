package pagedyno.peer;

import com.sun.jna.Function;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import pagedyno.bytes.Slices;
import pagedyno.codec.pglz.PglzStrategy;
import pagedyno.result.Binding;

/** PostgreSQL's own pglz, linked from its static archive by {@code src/main/c/build.sh}. */
public final class PglzNative extends PeerCodec {
    private static final Properties BUILD = Libraries.read("libpgcommon.properties");

    private final NativeBuffer input = new NativeBuffer();
    private final NativeBuffer output = new NativeBuffer();
    private final long strategy;
    private final @Nullable Function ownCompress;

    public PglzNative() {
        this(PglzStrategy.DEFAULT);
    }

    public PglzNative(PglzStrategy strategy) {
        this(strategy, null);
    }

    /** Loads the library once more, so that this instance has a history of its own and waits for no other thread. */
    public static PglzNative withOwnHistory() {
        return new PglzNative(
                PglzStrategy.DEFAULT, JnaLibraries.openBundled("libpgcommon").getFunction("pglz_compress"));
    }

    private PglzNative(PglzStrategy strategy, @Nullable Function ownCompress) {
        this.ownCompress = ownCompress;
        String symbol = strategy == PglzStrategy.DEFAULT ? "PGLZ_strategy_default" : "PGLZ_strategy_always";
        this.strategy =
                Pointer.nativeValue(C.LIBRARY.getGlobalVariableAddress(symbol).getPointer(0));
    }

    @Override
    public Binding binding() {
        return Binding.JNA;
    }

    @Override
    public Map<String, String> libraries() {
        return Map.of("pglz", Objects.requireNonNull(BUILD.getProperty("version")), "jna", Libraries.version("jna"));
    }

    @Override
    public int maxCompressedLength(int length) {
        return Slices.checkLength(length) + 4;
    }

    @Override
    int encode(byte[] source, int from, int length, byte[] target, int to, int room) {
        long in = input.fill(source, from, length);
        if (ownCompress != null) {
            return output.drain(
                    ownCompress.invokeInt(new Object[] {in, length, output.reserve(room), strategy}), target, to);
        }
        // The C keeps its history in static variables.
        synchronized (PglzNative.class) {
            return output.drain(C.pglz_compress(in, length, output.reserve(room), strategy), target, to);
        }
    }

    @Override
    int decode(byte[] source, int from, int length, byte[] target, int to, int room) {
        long in = input.fill(source, from, length);
        return output.drain(C.pglz_decompress(in, length, output.reserve(room), room, (byte) 1), target, to);
    }

    private static final class C {
        static final NativeLibrary LIBRARY = JnaLibraries.openBundled("libpgcommon");

        static {
            Native.register(C.class, LIBRARY);
        }

        static native int pglz_compress(long source, int length, long target, long strategy);

        static native int pglz_decompress(long source, int length, long target, int rawLength, byte checkComplete);
    }
}
