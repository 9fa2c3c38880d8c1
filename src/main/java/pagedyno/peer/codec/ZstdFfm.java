package pagedyno.peer.codec;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static pagedyno.peer.binding.SystemLibraries.ZSTD;
import static pagedyno.peer.binding.SystemLibraries.at;
import static pagedyno.peer.binding.SystemLibraries.link;

import java.lang.invoke.MethodHandle;
import java.util.Map;
import pagedyno.harness.result.Binding;
import pagedyno.peer.binding.PeerCodec;
import pagedyno.peer.binding.SystemLibraries;

/** The system's libzstd, with the server's own calls. */
public final class ZstdFfm extends PeerCodec {
    private static final int LEVEL = 3;
    private static final MethodHandle COMPRESS =
            link(ZSTD, "ZSTD_compress", JAVA_LONG, ADDRESS, JAVA_LONG, ADDRESS, JAVA_LONG, JAVA_INT);
    private static final MethodHandle DECOMPRESS =
            link(ZSTD, "ZSTD_decompress", JAVA_LONG, ADDRESS, JAVA_LONG, ADDRESS, JAVA_LONG);

    @Override
    public Binding binding() {
        return Binding.FFM;
    }

    @Override
    public Map<String, String> libraries() {
        return SystemLibraries.zstdVersion();
    }

    @Override
    public int maxCompressedLength(int length) {
        return SystemLibraries.zstdBound(length);
    }

    @Override
    protected int encode(byte[] source, int from, int length, byte[] target, int to, int room) {
        try {
            return (int) Math.max(REFUSED, (long)
                    COMPRESS.invokeExact(at(target, to), (long) room, at(source, from), (long) length, LEVEL));
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    protected int decode(byte[] source, int from, int length, byte[] target, int to, int room) {
        try {
            return (int) (long) DECOMPRESS.invokeExact(at(target, to), (long) room, at(source, from), (long) length);
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }
}
