package pagedyno.codec;

import pagedyno.kernel.bytes.Slices;

/** Stores a block as it is: the speed that no codec can pass. */
public final class CopyCodec implements BlockCodec {
    @Override
    public int maxCompressedLength(int length) {
        return Slices.checkLength(length);
    }

    @Override
    public int compress(byte[] source, int sourceOffset, int sourceLength, byte[] target, int targetOffset) {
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
}
