package pagedyno.codec.columnar;

import pagedyno.codec.BlockCodec;

/**
 * The smallest page codec. It packs the same byte of every item together where items line up, and gives the rest to LZ
 * and Huffman codes. It is lossless on any bytes, never refuses, and adds at most one byte.
 */
public final class PageSmallCodec implements BlockCodec {
    private final PageFrame frame = new PageFrame(1, new ColumnCoder());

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
