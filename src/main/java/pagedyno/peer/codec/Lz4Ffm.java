package pagedyno.peer.codec;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static pagedyno.peer.binding.SystemLibraries.LZ4;
import static pagedyno.peer.binding.SystemLibraries.at;
import static pagedyno.peer.binding.SystemLibraries.link;

import java.lang.invoke.MethodHandle;
import java.util.Map;
import pagedyno.harness.result.Binding;
import pagedyno.peer.binding.PeerCodec;
import pagedyno.peer.binding.SystemLibraries;

/** The system's liblz4, with the server's own calls, on the heap arrays in place. */
public sealed class Lz4Ffm extends PeerCodec permits Lz4Levels {
    private static final MethodHandle COMPRESS =
            link(LZ4, "LZ4_compress_default", JAVA_INT, ADDRESS, ADDRESS, JAVA_INT, JAVA_INT);
    private static final MethodHandle DECOMPRESS =
            link(LZ4, "LZ4_decompress_safe", JAVA_INT, ADDRESS, ADDRESS, JAVA_INT, JAVA_INT);

    @Override
    public Binding binding() {
        return Binding.FFM;
    }

    @Override
    public Map<String, String> libraries() {
        return SystemLibraries.lz4Version();
    }

    @Override
    public int maxCompressedLength(int length) {
        return SystemLibraries.lz4Bound(length);
    }

    @Override
    protected int encode(byte[] source, int from, int length, byte[] target, int to, int room) {
        try {
            return (int) COMPRESS.invokeExact(at(source, from), at(target, to), length, room);
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    protected int decode(byte[] source, int from, int length, byte[] target, int to, int room) {
        try {
            return (int) DECOMPRESS.invokeExact(at(source, from), at(target, to), length, room);
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }
}
