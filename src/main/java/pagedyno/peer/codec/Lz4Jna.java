package pagedyno.peer.codec;

import com.sun.jna.Native;
import java.lang.foreign.MemorySegment;
import pagedyno.harness.result.Binding;
import pagedyno.peer.binding.JnaLibraries;
import pagedyno.peer.binding.NativeBuffer;
import pagedyno.peer.binding.PeerCodec;
import pagedyno.peer.binding.SystemLibraries;

/** The system's liblz4 through JNA's direct mapping, which costs a copy each way. */
public final class Lz4Jna extends PeerCodec {
    static {
        Native.register(Lz4Jna.class, JnaLibraries.open(SystemLibraries.LZ4));
    }

    private final NativeBuffer input = new NativeBuffer();
    private final NativeBuffer output = new NativeBuffer();

    public Lz4Jna() {
        super(Binding.JNA, () -> SystemLibraries.version("liblz4", LZ4_versionNumber()));
    }

    @Override
    public int maxCompressedLength(int length) {
        return SystemLibraries.lz4Bound(length);
    }

    @Override
    protected int encode(byte[] source, int from, int length, byte[] target, int to, int room) {
        long in = input.fill(source, from, length);
        return output.drain(LZ4_compress_default(in, output.reserve(room), length, room), target, to);
    }

    @Override
    protected int decode(byte[] source, int from, int length, byte[] target, int to, int room) {
        long in = input.fill(source, from, length);
        return output.drain(LZ4_decompress_safe(in, output.reserve(room), length, room), target, to);
    }

    private static native int LZ4_versionNumber();

    private static native int LZ4_compress_default(long source, long target, int length, int room);

    private static native int LZ4_decompress_safe(long source, long target, int length, int room);

    @Override
    protected int encode(MemorySegment source, int length, MemorySegment target, int room) {
        return LZ4_compress_default(source.address(), target.address(), length, room);
    }

    @Override
    protected int decode(MemorySegment source, int length, MemorySegment target, int room) {
        return LZ4_decompress_safe(source.address(), target.address(), length, room);
    }
}
