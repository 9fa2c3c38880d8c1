package pagedyno.peer.codec;

import java.lang.foreign.MemorySegment;
import java.util.Map;
import net.jpountz.lz4.LZ4Compressor;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4SafeDecompressor;
import pagedyno.harness.host.Mapping;
import pagedyno.harness.result.Binding;
import pagedyno.peer.binding.Libraries;
import pagedyno.peer.binding.PeerCodec;
import pagedyno.peer.binding.Window;

/** The LZ4 inside lz4-java. Only these two calls are sure to be JNI; the library's others can fall back to Java. */
public final class Lz4Native extends PeerCodec {
    private final Window in = new Window();
    private final Window out = new Window();
    private final LZ4Compressor compressor = LZ4Factory.nativeInstance().fastCompressor();
    private final LZ4SafeDecompressor decompressor = LZ4Factory.nativeInstance().safeDecompressor();

    public Lz4Native() {
        super(Binding.JNI, () -> Map.of("lz4-java", Libraries.version("lz4-java") + foreignLibrary()));
    }

    /** lz4-java prefers a JNI library on {@code java.library.path}, such as Debian's, to the one in its jar. */
    private static String foreignLibrary() {
        return Mapping.all().stream()
                .filter(mapping -> mapping.file().endsWith("/liblz4-java.so"))
                .findFirst()
                .map(mapping -> " in Java, over this system's " + mapping.file())
                .orElse("");
    }

    @Override
    public int maxCompressedLength(int length) {
        return compressor.maxCompressedLength(length);
    }

    @Override
    protected int encode(byte[] source, int from, int length, byte[] target, int to, int room) {
        return compressor.compress(source, from, length, target, to, room);
    }

    @Override
    protected int decode(byte[] source, int from, int length, byte[] target, int to, int room) {
        try {
            return decompressor.decompress(source, from, length, target, to, room);
        } catch (LZ4Exception e) {
            return CORRUPT;
        }
    }

    @Override
    protected int encode(MemorySegment source, int length, MemorySegment target, int room) {
        return compressor.compress(
                in.over(source), in.offset(source), length, out.over(target), out.offset(target), room);
    }

    @Override
    protected int decode(MemorySegment source, int length, MemorySegment target, int room) {
        try {
            return decompressor.decompress(
                    in.over(source), in.offset(source), length, out.over(target), out.offset(target), room);
        } catch (LZ4Exception e) {
            return CORRUPT;
        }
    }
}
