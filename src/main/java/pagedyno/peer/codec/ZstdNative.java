package pagedyno.peer.codec;

import static java.util.Objects.requireNonNull;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdDictCompress;
import com.github.luben.zstd.ZstdDictDecompress;
import com.github.luben.zstd.ZstdException;
import com.github.luben.zstd.util.Native;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.host.Resources;
import pagedyno.harness.result.Binding;
import pagedyno.peer.binding.Libraries;
import pagedyno.peer.binding.PeerCodec;
import pagedyno.peer.binding.SystemLibraries;
import pagedyno.peer.binding.Window;

/** The zstd inside zstd-jni. */
public final class ZstdNative extends PeerCodec {
    private final Window in = new Window();
    private final Window out = new Window();
    private final int level;
    private final @Nullable ZstdCompressCtx compressor;
    private final @Nullable ZstdDecompressCtx decompressor;

    private ZstdNative(int level, boolean keepsContexts) {
        // Only the jar's classes for JDK 22 and later have this one, and they make their calls through FFM.
        super(
                Zstd.class.getResource("ZstdBinding.class") == null ? Binding.JNI : Binding.FFM,
                () -> Libraries.named("zstd-jni"));
        Native.load();
        this.level = level;
        compressor = keepsContexts ? new ZstdCompressCtx().setLevel(level) : null;
        decompressor = keepsContexts ? new ZstdDecompressCtx() : null;
    }

    /** Kept contexts, with a dictionary that was trained on pages which no run measures. */
    public static ZstdNative withDictionary(int level) {
        ZstdNative codec = reusingContexts(level);
        byte[] dictionary = Resources.bytes(ZstdNative.class, "pages.dict");
        requireNonNull(codec.compressor).setDictID(false).loadDict(new ZstdDictCompress(dictionary, level));
        requireNonNull(codec.decompressor).loadDict(new ZstdDictDecompress(dictionary));
        return codec;
    }

    /** Makes a context for each call, as the server does. */
    public static ZstdNative oneShot(int level) {
        return new ZstdNative(level, false);
    }

    public static ZstdNative reusingContexts(int level) {
        return new ZstdNative(level, true);
    }

    @Override
    public int maxCompressedLength(int length) {
        return SystemLibraries.zstdBound(length);
    }

    @Override
    protected int encode(byte[] source, int from, int length, byte[] target, int to, int room) {
        return compressor == null
                ? (int) Zstd.compressByteArray(target, to, room, source, from, length, level)
                : compressor.compressByteArray(target, to, room, source, from, length);
    }

    @Override
    protected int decode(byte[] source, int from, int length, byte[] target, int to, int room) {
        try {
            return decompressor == null
                    ? (int) Zstd.decompressByteArray(target, to, room, source, from, length)
                    : decompressor.decompressByteArray(target, to, room, source, from, length);
        } catch (ZstdException e) {
            return CORRUPT;
        }
    }

    @Override
    protected int encode(MemorySegment source, int length, MemorySegment target, int room) {
        return compressor == null
                ? (int) Zstd.compressUnsafe(target.address(), room, source.address(), length, level)
                : compressor.compressDirectByteBuffer(
                        out.over(target), out.offset(target), room, in.over(source), in.offset(source), length);
    }

    @Override
    protected int decode(MemorySegment source, int length, MemorySegment target, int room) {
        try {
            return decompressor == null
                    ? (int) Zstd.decompressUnsafe(target.address(), room, source.address(), length)
                    : decompressor.decompressDirectByteBuffer(
                            out.over(target), out.offset(target), room, in.over(source), in.offset(source), length);
        } catch (ZstdException e) {
            return CORRUPT;
        }
    }
}
