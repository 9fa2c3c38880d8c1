package pagedyno.peer.binding;

import pagedyno.codec.BlockCodec;
import pagedyno.codec.CorruptInputException;
import pagedyno.harness.result.Peer;
import pagedyno.kernel.bytes.Slices;

/**
 * Somebody else's codec behind our contract. The slices are checked here, since native code trusts them. A constructor
 * throws a {@link LinkageError} where its library cannot load.
 */
public abstract class PeerCodec implements BlockCodec, Peer {
    /** What {@link #decode} returns for input that the library rejects. */
    protected static final int CORRUPT = -1;

    /** Returns the compressed length, or {@link #REFUSED}. */
    protected abstract int encode(byte[] source, int from, int length, byte[] target, int to, int room);

    /** Returns how many bytes came out, or a negative number. */
    protected abstract int decode(byte[] source, int from, int length, byte[] target, int to, int room);

    @Override
    public final int compress(byte[] source, int sourceOffset, int sourceLength, byte[] target, int targetOffset) {
        int room = maxCompressedLength(sourceLength);
        Slices.check(source, sourceOffset, sourceLength, target, targetOffset, room);
        return encode(source, sourceOffset, sourceLength, target, targetOffset, room);
    }

    @Override
    public final void decompress(
            byte[] source, int sourceOffset, int sourceLength, byte[] target, int targetOffset, int targetLength) {
        Slices.check(source, sourceOffset, sourceLength, target, targetOffset, targetLength);
        if (decode(source, sourceOffset, sourceLength, target, targetOffset, targetLength) != targetLength) {
            throw new CorruptInputException("the library rejects the block", 0);
        }
    }
}
