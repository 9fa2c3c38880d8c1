package pagedyno.codec.columnar;

import pagedyno.codec.BlockCodec;
import pagedyno.codec.columnar.fast.MaskDecoderV1;
import pagedyno.codec.columnar.fast.WordDecoder;
import pagedyno.codec.columnar.fast.WordEncoder;
import pagedyno.codec.columnar.frame.PageFrame;
import pagedyno.kernel.bytes.Scratch;

/**
 * The fastest page codec. It stores the bytes in which each word differs from some earlier one: the same field of the
 * item before, or whatever a search finds. It is lossless on any bytes, never refuses, and adds at most one byte.
 *
 * <p>It uses the Vector API where the JVM has the module {@code jdk.incubator.vector}, and writes the same bytes
 * without. With vectors it allocates until the JIT has compiled it. A block of format version 1 does not always show
 * that {@code targetLength} is wrong.
 */
public final class PageFastCodec implements BlockCodec {
    private final Scratch scratch = new Scratch();
    private final PageFrame frame = new PageFrame(0, new WordEncoder(), new WordDecoder(), new MaskDecoderV1());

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
