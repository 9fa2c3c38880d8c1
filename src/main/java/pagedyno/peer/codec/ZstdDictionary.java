package pagedyno.peer.codec;

import static java.util.Objects.requireNonNull;

import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdDictCompress;
import com.github.luben.zstd.ZstdDictDecompress;
import com.github.luben.zstd.ZstdException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import pagedyno.harness.result.Binding;
import pagedyno.peer.binding.PeerCodec;

/** zstd level 3 with kept contexts and a dictionary. That was trained on pages which no run measures. */
public final class ZstdDictionary extends PeerCodec {
    private static final int LEVEL = 3;

    private final ZstdNative plain = ZstdNative.oneShot(LEVEL);
    private final ZstdCompressCtx compressor;
    private final ZstdDecompressCtx decompressor;

    public ZstdDictionary() {
        try (InputStream in = requireNonNull(ZstdDictionary.class.getResourceAsStream("pages.dict"))) {
            byte[] dictionary = in.readAllBytes();
            compressor = new ZstdCompressCtx()
                    .setLevel(LEVEL)
                    .setDictID(false)
                    .loadDict(new ZstdDictCompress(dictionary, LEVEL));
            decompressor = new ZstdDecompressCtx().loadDict(new ZstdDictDecompress(dictionary));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Binding binding() {
        return plain.binding();
    }

    @Override
    public Map<String, String> libraries() {
        return plain.libraries();
    }

    @Override
    public int maxCompressedLength(int length) {
        return plain.maxCompressedLength(length);
    }

    @Override
    protected int encode(byte[] source, int from, int length, byte[] target, int to, int room) {
        return compressor.compressByteArray(target, to, room, source, from, length);
    }

    @Override
    protected int decode(byte[] source, int from, int length, byte[] target, int to, int room) {
        try {
            return decompressor.decompressByteArray(target, to, room, source, from, length);
        } catch (ZstdException e) {
            return CORRUPT;
        }
    }
}
