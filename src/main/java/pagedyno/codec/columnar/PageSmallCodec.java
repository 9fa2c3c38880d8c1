package pagedyno.codec.columnar;

import pagedyno.codec.BlockCodec;
import pagedyno.codec.columnar.frame.PageFrame;
import pagedyno.codec.columnar.small.fields.HeapDecoder;
import pagedyno.codec.columnar.small.fields.HeapEncoder;
import pagedyno.codec.columnar.small.planes.ColumnCoder;
import pagedyno.kernel.bytes.Scratch;

/**
 * The smallest page codec. It walks a heap page's tuples field by field, packs the same byte of every item together on other pages, and gives the
 * rest to LZ and Huffman codes. It is lossless on any bytes, never refuses, and adds at most one byte. A block of format version 1 does not
 * always show that {@code targetLength} is wrong.
 */
public final class PageSmallCodec implements BlockCodec {
    private final Scratch scratch = new Scratch();
    private final ColumnCoder planes = new ColumnCoder();
    private final PageFrame frame = new PageFrame(1, new HeapEncoder(planes), new HeapDecoder(planes), planes);

    @Override
    public int maxCompressedLength(int length) {
        return PageFrame.maxLength(length);
    }

    @Override
    public int compress(byte[] source, int sourceOffset, int sourceLength, byte[] target, int targetOffset) {
        try (Scratch _ = scratch.take()) {
            return frame.compress(source, sourceOffset, sourceLength, target, targetOffset);
        }
    }

    @Override
    public void decompress(
            byte[] source, int sourceOffset, int sourceLength, byte[] target, int targetOffset, int targetLength) {
        try (Scratch _ = scratch.take()) {
            frame.decompress(source, sourceOffset, sourceLength, target, targetOffset, targetLength);
        }
    }
}
