package pagedyno.codec;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import pagedyno.kernel.bytes.Slices;

/**
 * Lets a codec for arrays work on segments, through a copy each way. A page stays in the processor's cache, so that
 * costs little, and each codec's loops exist only once. The arrays are pooled, so no thread holds any.
 */
final class Staging {
    /** A larger block gets a new array, which is then dropped. */
    private static final int MOST_KEPT = 1 << 20;

    private static final Pool<Staging> POOL = new Pool<>(Staging::new);

    private byte[] in = {};
    private byte[] out = {};

    static int compress(BlockCodec codec, MemorySegment source, MemorySegment target) {
        int length = Slices.sourceLength(source);
        int room = codec.maxCompressedLength(length);
        Slices.checkTarget(target, room);
        Staging arrays = holding(source, length, room);
        int written = codec.compress(arrays.in, 0, length, arrays.out, 0);
        arrays.drain(target, Math.max(0, written));
        return written;
    }

    static void decompress(BlockCodec codec, MemorySegment source, MemorySegment target) {
        int length = Slices.sourceLength(source);
        int restored = Slices.checkLength(target.byteSize());
        Slices.checkTarget(target, restored);
        Staging arrays = holding(source, length, restored);
        codec.decompress(arrays.in, 0, length, arrays.out, 0, restored);
        arrays.drain(target, restored);
    }

    private static Staging holding(MemorySegment source, int length, int room) {
        Staging arrays = POOL.borrow();
        arrays.in = atLeast(length, arrays.in);
        arrays.out = atLeast(room, arrays.out);
        MemorySegment.copy(source, JAVA_BYTE, 0, arrays.in, 0, length);
        return arrays;
    }

    private static byte[] atLeast(int length, byte[] array) {
        return array.length >= length ? array : new byte[length < MOST_KEPT / 2 ? 2 * length : length];
    }

    private void drain(MemorySegment target, int length) {
        MemorySegment.copy(out, 0, target, JAVA_BYTE, 0, length);
        if (Math.max(in.length, out.length) <= MOST_KEPT) {
            POOL.giveBack(this);
        }
    }
}
