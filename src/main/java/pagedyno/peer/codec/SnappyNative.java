package pagedyno.peer.codec;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import org.xerial.snappy.Snappy;
import pagedyno.harness.result.Binding;
import pagedyno.peer.binding.Libraries;
import pagedyno.peer.binding.PeerCodec;

/** Google's Snappy inside snappy-java. */
public final class SnappyNative extends PeerCodec {
    public SnappyNative() {
        super(Binding.JNI, () -> Libraries.named("snappy-java"));
        Snappy.maxCompressedLength(0); // Loads the library, so that a failure shows here.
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
            return declares(MemorySegment.ofArray(source), from, length, room)
                    ? Snappy.uncompress(source, from, length, target, to)
                    : CORRUPT;
        } catch (IOException | IllegalArgumentException e) {
            return CORRUPT;
        }
    }

    /** The library guards the array's end, not the slice's. Asking it for the length would charge it a second call. */
    private static boolean declares(MemorySegment source, int from, int length, int expected) {
        long declared = 0;
        for (int i = 0; i < Math.min(5, length); i++) {
            byte next = source.get(JAVA_BYTE, (long) from + i);
            declared |= (next & 0x7FL) << (7 * i);
            if (next >= 0) {
                return declared == expected;
            }
        }
        return false;
    }

    @Override
    protected int encode(MemorySegment source, int length, MemorySegment target, int room) {
        try {
            return (int) Snappy.rawCompress(source.address(), length, target.address());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    protected int decode(MemorySegment source, int length, MemorySegment target, int room) {
        try {
            return declares(source, 0, length, room)
                    ? (int) Snappy.rawUncompress(source.address(), length, target.address())
                    : CORRUPT;
        } catch (IOException e) {
            return CORRUPT;
        }
    }
}
