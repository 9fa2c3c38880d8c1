import pagedyno.codec.BlockCodec;
import pagedyno.codec.lz4.Lz4Codec;

/** lz4-pure with a planted slowdown: after every 20 blocks it compresses one more, which is 5% more work. {@code -Dslowed.every=10} makes it 10%. */
public final class Slowed implements BlockCodec {
    private static final int EVERY = Integer.getInteger("slowed.every", 20);

    private final BlockCodec codec = new Lz4Codec();

    /** The extra block was last seen long ago, so it is as cold as the others. */
    private final byte[][] recent = new byte[401][];

    private final byte[] discarded = new byte[codec.maxCompressedLength(2 * 8192)];
    private long calls;

    @Override
    public int maxCompressedLength(int length) {
        return codec.maxCompressedLength(length);
    }

    @Override
    public int compress(byte[] source, int sourceOffset, int sourceLength, byte[] target, int targetOffset) {
        int slot = (int) (calls++ % recent.length);
        if (calls % EVERY == 0 && recent[slot] != null) {
            codec.compress(recent[slot], 0, recent[slot].length, discarded, 0);
        }
        recent[slot] = source;
        return codec.compress(source, sourceOffset, sourceLength, target, targetOffset);
    }

    @Override
    public void decompress(
            byte[] source, int sourceOffset, int sourceLength, byte[] target, int targetOffset, int targetLength) {
        codec.decompress(source, sourceOffset, sourceLength, target, targetOffset, targetLength);
    }
}
