package pagedyno.peer.codec;

import io.airlift.compress.v3.Compressor;
import io.airlift.compress.v3.Decompressor;
import io.airlift.compress.v3.MalformedInputException;
import io.airlift.compress.v3.lz4.Lz4JavaCompressor;
import io.airlift.compress.v3.lz4.Lz4JavaDecompressor;
import io.airlift.compress.v3.snappy.SnappyJavaCompressor;
import io.airlift.compress.v3.snappy.SnappyJavaDecompressor;
import io.airlift.compress.v3.zstd.ZstdJavaCompressor;
import io.airlift.compress.v3.zstd.ZstdJavaDecompressor;
import java.lang.foreign.MemorySegment;
import pagedyno.harness.result.Binding;
import pagedyno.peer.binding.Libraries;
import pagedyno.peer.binding.PeerCodec;

/** aircompressor's Java codecs. They are named outright, because its factories prefer native ones. */
public final class Aircompressor extends PeerCodec {
    private final Compressor compressor;
    private final Decompressor decompressor;

    /** The format is {@code lz4}, {@code snappy} or {@code zstd}, of which it has only level 3. */
    public Aircompressor(String format) {
        super(Binding.JAVA, () -> Libraries.named("aircompressor"));
        switch (format) {
            case "lz4" -> {
                compressor = new Lz4JavaCompressor();
                decompressor = new Lz4JavaDecompressor();
            }
            case "snappy" -> {
                compressor = new SnappyJavaCompressor();
                decompressor = new SnappyJavaDecompressor();
            }
            default -> {
                compressor = new ZstdJavaCompressor();
                decompressor = new ZstdJavaDecompressor();
            }
        }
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
        } catch (MalformedInputException | IllegalArgumentException e) {
            return CORRUPT;
        }
    }

    @Override
    protected int encode(MemorySegment source, int length, MemorySegment target, int room) {
        return compressor.compress(source, target);
    }

    @Override
    protected int decode(MemorySegment source, int length, MemorySegment target, int room) {
        try {
            return decompressor.decompress(source, target);
        } catch (MalformedInputException | IllegalArgumentException e) {
            return CORRUPT;
        }
    }
}
