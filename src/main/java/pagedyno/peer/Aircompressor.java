package pagedyno.peer;

import io.airlift.compress.v3.Compressor;
import io.airlift.compress.v3.Decompressor;
import io.airlift.compress.v3.MalformedInputException;
import io.airlift.compress.v3.lz4.Lz4JavaCompressor;
import io.airlift.compress.v3.lz4.Lz4JavaDecompressor;
import io.airlift.compress.v3.snappy.SnappyJavaCompressor;
import io.airlift.compress.v3.snappy.SnappyJavaDecompressor;
import io.airlift.compress.v3.zstd.ZstdJavaCompressor;
import io.airlift.compress.v3.zstd.ZstdJavaDecompressor;
import java.util.Map;
import pagedyno.result.Binding;

/** aircompressor's Java codecs. They are named outright, because its factories prefer native ones. */
public final class Aircompressor extends PeerCodec {
    private final Compressor compressor;
    private final Decompressor decompressor;

    private Aircompressor(Compressor compressor, Decompressor decompressor) {
        this.compressor = compressor;
        this.decompressor = decompressor;
    }

    public static Aircompressor lz4() {
        return new Aircompressor(new Lz4JavaCompressor(), new Lz4JavaDecompressor());
    }

    public static Aircompressor snappy() {
        return new Aircompressor(new SnappyJavaCompressor(), new SnappyJavaDecompressor());
    }

    /** Level 3, the only one that it has. */
    public static Aircompressor zstd() {
        return new Aircompressor(new ZstdJavaCompressor(), new ZstdJavaDecompressor());
    }

    @Override
    public Binding binding() {
        return Binding.JAVA;
    }

    @Override
    public Map<String, String> libraries() {
        return Libraries.named("aircompressor");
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
        } catch (MalformedInputException | IllegalArgumentException e) {
            return CORRUPT;
        }
    }
}
