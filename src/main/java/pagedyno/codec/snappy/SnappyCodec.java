package pagedyno.codec.snappy;

import java.util.Objects;
import pagedyno.codec.BlockCodec;
import pagedyno.kernel.bytes.Scratch;
import pagedyno.kernel.bytes.Slices;

/**
 * The raw Snappy format: the block's length as a base-128 varint, then elements.
 *
 * <pre>
 * literals   llllll00 bytes            l + 1 bytes; l = 60-63: the count less one follows in 1-4 bytes
 * copy       dddlll01 dddddddd         length l + 4 (4-11), distance of 11 bits, high bits first
 *            llllll10 u16 distance     length l + 1 (1-64)
 *            llllll11 u32 distance     likewise
 * </pre>
 */
public final class SnappyCodec implements BlockCodec {
    private final Scratch scratch = new Scratch();
    private final SnappyEncoder encoder = new SnappyEncoder();

    @Override
    public int maxCompressedLength(int length) {
        return Slices.checkLength(length) + length / 6 + 32;
    }

    @Override
    public int compress(byte[] source, int sourceOffset, int sourceLength, byte[] target, int targetOffset) {
        try (Scratch _ = scratch.take()) {
            Slices.check(source, sourceOffset, sourceLength, target, targetOffset, maxCompressedLength(sourceLength));
            return encoder.encodeWithLength(source, sourceOffset, sourceLength, target, targetOffset) - targetOffset;
        }
    }

    @Override
    public void decompress(
            byte[] source, int sourceOffset, int sourceLength, byte[] target, int targetOffset, int targetLength) {
        Slices.check(source, sourceOffset, sourceLength, target, targetOffset, targetLength);
        SnappyDecoder.decode(
                source, sourceOffset, sourceOffset + sourceLength, target, targetOffset, targetOffset + targetLength);
    }

    /**
     * Reads the length that a block starts with, which is what {@link #decompress} needs as {@code targetLength}.
     *
     * @throws CorruptInputException if the block states no length, or more than it could hold or than 1 GiB
     * @throws IndexOutOfBoundsException if the slice is not within its array
     */
    public static int decompressedLength(byte[] source, int sourceOffset, int sourceLength) {
        Objects.checkFromIndexSize(sourceOffset, sourceLength, source.length);
        return SnappyDecoder.statedLength(source, sourceOffset, sourceOffset + sourceLength);
    }
}
