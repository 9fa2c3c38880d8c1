package pagedyno.peer;

import java.util.Map;
import net.jpountz.lz4.LZ4Compressor;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4SafeDecompressor;
import pagedyno.result.Binding;

/** The LZ4 inside lz4-java. Only these two calls are sure to be JNI; the library's others can fall back to Java. */
public final class Lz4Native extends PeerCodec {
    private final LZ4Compressor compressor = LZ4Factory.nativeInstance().fastCompressor();
    private final LZ4SafeDecompressor decompressor = LZ4Factory.nativeInstance().safeDecompressor();

    @Override
    public Binding binding() {
        return Binding.JNI;
    }

    @Override
    public Map<String, String> libraries() {
        return Libraries.named("lz4-java");
    }

    @Override
    public int maxCompressedLength(int length) {
        return compressor.maxCompressedLength(length);
    }

    @Override
    int encode(byte[] source, int from, int length, byte[] target, int to, int room) {
        return compressor.compress(source, from, length, target, to, room);
    }

    @Override
    int decode(byte[] source, int from, int length, byte[] target, int to, int room) {
        try {
            return decompressor.decompress(source, from, length, target, to, room);
        } catch (LZ4Exception e) {
            return CORRUPT;
        }
    }
}
