package pagedyno.codec;

import java.lang.foreign.MemorySegment;
import pagedyno.kernel.bytes.Slices;

/** Stores a block as it is: the speed that no codec can pass. */
public final class CopyCodec implements BlockCodec {
    @Override
    public int maxCompressedLength(int length) {
        return Slices.checkLength(length);
    }

    @Override
    public int compress(byte[] source, int sourceOffset, int sourceLength, byte[] target, int targetOffset) {
        Slices.check(source, sourceOffset, sourceLength, target, targetOffset, sourceLength);
        System.arraycopy(source, sourceOffset, target, targetOffset, sourceLength);
        return sourceLength;
    }

    @Override
    public void decompress(
            byte[] source, int sourceOffset, int sourceLength, byte[] target, int targetOffset, int targetLength) {
        Slices.check(source, sourceOffset, sourceLength, target, targetOffset, targetLength);
        if (sourceLength != targetLength) {
            throw new CorruptInputException("stored length differs", Math.min(sourceLength, targetLength));
        }
        System.arraycopy(source, sourceOffset, target, targetOffset, targetLength);
    }

    @Override
    public int compress(MemorySegment source, MemorySegment target) {
        int length = maxCompressedLength(Slices.sourceLength(source));
        Slices.checkTarget(target, length);
        MemorySegment.copy(source, 0, target, 0, length);
        return length;
    }

    @Override
    public void decompress(MemorySegment source, MemorySegment target) {
        if (source.byteSize() != target.byteSize()) {
            throw new CorruptInputException("stored length differs", 0);
        }
        var _ = compress(source, target);
    }
}
