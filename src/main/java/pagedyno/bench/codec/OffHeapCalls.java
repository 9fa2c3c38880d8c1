package pagedyno.bench.codec;

import java.lang.foreign.MemorySegment;
import pagedyno.codec.BlockCodec;
import pagedyno.peer.binding.NativeBuffer;

/** Reaches a codec through its segment methods, so that what {@code memory=native} times is what gets verified. */
final class OffHeapCalls implements BlockCodec {
    private final BlockCodec codec;
    private final NativeBuffer input = new NativeBuffer();
    private final NativeBuffer output = new NativeBuffer();

    OffHeapCalls(BlockCodec codec) {
        this.codec = codec;
    }

    @Override
    public int maxCompressedLength(int length) {
        return codec.maxCompressedLength(length);
    }

    @Override
    public int compress(byte[] source, int sourceOffset, int sourceLength, byte[] target, int targetOffset) {
        int length = codec.compress(
                copy(input, source, sourceOffset, sourceLength),
                copy(output, target, targetOffset, maxCompressedLength(sourceLength)));
        return output.drain(length, target, targetOffset);
    }

    @Override
    public void decompress(
            byte[] source, int sourceOffset, int sourceLength, byte[] target, int targetOffset, int targetLength) {
        codec.decompress(
                copy(input, source, sourceOffset, sourceLength), copy(output, target, targetOffset, targetLength));
        var _ = output.drain(targetLength, target, targetOffset);
    }

    private static MemorySegment copy(NativeBuffer buffer, byte[] bytes, int from, int length) {
        var _ = buffer.fill(bytes, from, length);
        return buffer.memory().asSlice(0, length);
    }
}
