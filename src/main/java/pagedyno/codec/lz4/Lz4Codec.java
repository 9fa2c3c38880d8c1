package pagedyno.codec.lz4;

import pagedyno.codec.BlockCodec;
import pagedyno.kernel.bytes.Scratch;
import pagedyno.kernel.bytes.Slices;

/**
 * The LZ4 block format, as {@code wal_compression = lz4} stores it: sequences with no frame and no length.
 *
 * <pre>
 * | token    | more literals | literals | distance | more match |
 * | llllmmmm | if l = 15     | l bytes  | u16, 1+  | if m = 15  |   the match has m + 4 bytes
 * </pre>
 *
 * A "more" field adds up its bytes until one is below 255. The last sequence stops after its literals. It has at least
 * 5 of them, and the last match starts 12 or more bytes before the end.
 */
public final class Lz4Codec implements BlockCodec {
    private final Scratch scratch = new Scratch();
    private final Lz4Encoder encoder = new Lz4Encoder();
    private final Lz4Decoder decoder = new Lz4Decoder();

    @Override
    public int maxCompressedLength(int length) {
        return Slices.checkLength(length) + length / 255 + 32;
    }

    @Override
    public int compress(byte[] source, int sourceOffset, int sourceLength, byte[] target, int targetOffset) {
        try (Scratch _ = scratch.take()) {
            Slices.check(source, sourceOffset, sourceLength, target, targetOffset, maxCompressedLength(sourceLength));
            return encoder.encode(source, sourceOffset, sourceLength, target, targetOffset) - targetOffset;
        }
    }

    @Override
    public void decompress(
            byte[] source, int sourceOffset, int sourceLength, byte[] target, int targetOffset, int targetLength) {
        try (Scratch _ = scratch.take()) {
            Slices.check(source, sourceOffset, sourceLength, target, targetOffset, targetLength);
            decoder.decode(source, sourceOffset, sourceLength, target, targetOffset, targetLength);
        }
    }
}
