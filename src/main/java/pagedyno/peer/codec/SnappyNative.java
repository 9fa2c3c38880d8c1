package pagedyno.peer.codec;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import org.xerial.snappy.Snappy;
import pagedyno.harness.result.Binding;
import pagedyno.peer.binding.Libraries;
import pagedyno.peer.binding.PeerCodec;

/** Google's Snappy inside snappy-java. */
public final class SnappyNative extends PeerCodec {
    public SnappyNative() {
        Snappy.maxCompressedLength(0); // Loads the library, so that a failure shows here.
    }

    @Override
    public Binding binding() {
        return Binding.JNI;
    }

    @Override
    public Map<String, String> libraries() {
        return Libraries.named("snappy-java");
    }

    @Override
    public int maxCompressedLength(int length) {
        return 32 + length + length / 6;
    }

    @Override
    protected int encode(byte[] source, int from, int length, byte[] target, int to, int room) {
        try {
            return Snappy.compress(source, from, length, target, to);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    protected int decode(byte[] source, int from, int length, byte[] target, int to, int room) {
        try {
            return declares(source, from, length, room) ? Snappy.uncompress(source, from, length, target, to) : CORRUPT;
        } catch (IOException | IllegalArgumentException e) {
            return CORRUPT;
        }
    }

    /** The library guards the array's end, not the slice's. Asking it for the length would charge it a second call. */
    private static boolean declares(byte[] source, int from, int length, int expected) {
        long declared = 0;
        for (int i = 0; i < Math.min(5, length); i++) {
            declared |= (source[from + i] & 0x7FL) << (7 * i);
            if (source[from + i] >= 0) {
                return declared == expected;
            }
        }
        return false;
    }
}
