package pagedyno.peer.binding;

import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.function.Supplier;
import pagedyno.codec.BlockCodec;
import pagedyno.codec.CorruptInputException;
import pagedyno.harness.result.Binding;
import pagedyno.harness.result.Peer;
import pagedyno.kernel.bytes.Slices;

/**
 * Somebody else's codec behind our contract. The slices are checked here, since native code trusts them. A constructor
 * throws a {@link LinkageError} where its library cannot load.
 */
public abstract class PeerCodec extends Peer implements BlockCodec {
    /** What {@link #decode} returns for input that the library rejects. */
    protected static final int CORRUPT = -1;

    protected PeerCodec(Binding binding, Supplier<Map<String, String>> libraries) {
        super(binding, libraries);
    }

    /** Returns the compressed length, or {@link #REFUSED}. */
    protected abstract int encode(byte[] source, int from, int length, byte[] target, int to, int room);

    /** Returns how many bytes came out, or a negative number. */
    protected abstract int decode(byte[] source, int from, int length, byte[] target, int to, int room);

    /** The library's cheapest call for memory outside the heap, where both segments lie. */
    protected abstract int encode(MemorySegment source, int length, MemorySegment target, int room);

    protected abstract int decode(MemorySegment source, int length, MemorySegment target, int room);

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

    @Override
    public final int compress(MemorySegment source, MemorySegment target) {
        if (!source.isNative() || !target.isNative()) {
            return BlockCodec.super.compress(source, target);
        }
        int length = Slices.sourceLength(source);
        int room = maxCompressedLength(length);
        Slices.checkTarget(target, room);
        return encode(source, length, target, room);
    }

    @Override
    public final void decompress(MemorySegment source, MemorySegment target) {
        if (!source.isNative() || !target.isNative()) {
            BlockCodec.super.decompress(source, target);
            return;
        }
        int restored = Slices.checkLength(target.byteSize());
        Slices.checkTarget(target, restored);
        if (decode(source, Slices.sourceLength(source), target, restored) != restored) {
            throw new CorruptInputException("the library rejects the block", 0);
        }
    }
}
