package pagedyno.codec.columnar;

import pagedyno.codec.BlockCodec;

/**
 * The fastest page codec. It stores the bytes in which each item differs from the one before it in the page, or LZ4
 * where items do not line up. It is lossless on any bytes, never refuses, and adds at most one byte.
 */
public final class PageFastCodec implements BlockCodec {
    private final PageFrame frame = new PageFrame(0, new MaskCoder());

    @Override
    public int maxCompressedLength(int length) {
        return PageFrame.maxLength(length);
    }

    @Override
    public int compress(byte[] source, int sourceOffset, int sourceLength, byte[] target, int targetOffset) {
        return frame.compress(source, sourceOffset, sourceLength, target, targetOffset);
    }

    @Override
    public void decompress(
            byte[] source, int sourceOffset, int sourceLength, byte[] target, int targetOffset, int targetLength) {
        frame.decompress(source, sourceOffset, sourceLength, target, targetOffset, targetLength);
    }
}
