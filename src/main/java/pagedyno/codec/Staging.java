package pagedyno.codec;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import pagedyno.kernel.bytes.Slices;

/**
 * Lets a codec for arrays work on segments, through a copy each way. A page stays in the processor's cache, so that
 * costs little, and each codec's loops exist only once.
 */
final class Staging {
    /** A thread keeps an array of up to this length. A larger block gets a new one, which is then dropped. */
    private static final int MOST_KEPT = 1 << 20;

    /** For the source and the target. Both are taken out during a call, since one codec may call another. */
    private static final ThreadLocal<byte[][]> SPARE = ThreadLocal.withInitial(() -> new byte[][] {{}, {}});

    private static final byte[] NONE = {};

    private Staging() {}

    static int compress(BlockCodec codec, MemorySegment source, MemorySegment target) {
        int length = Slices.sourceLength(source);
        int room = codec.maxCompressedLength(length);
        Slices.checkTarget(target, room);
        byte[][] spare = SPARE.get();
        byte[] in = take(spare, 0, length);
        byte[] out = take(spare, 1, room);
        MemorySegment.copy(source, JAVA_BYTE, 0, in, 0, length);
        int written = codec.compress(in, 0, length, out, 0);
        MemorySegment.copy(out, 0, target, JAVA_BYTE, 0, Math.max(0, written));
        giveBack(spare, in, out);
        return written;
    }

    static void decompress(BlockCodec codec, MemorySegment source, MemorySegment target) {
        int length = Slices.sourceLength(source);
        int restored = Slices.checkLength(target.byteSize());
        Slices.checkTarget(target, restored);
        byte[][] spare = SPARE.get();
        byte[] in = take(spare, 0, length);
        byte[] out = take(spare, 1, restored);
        MemorySegment.copy(source, JAVA_BYTE, 0, in, 0, length);
        codec.decompress(in, 0, length, out, 0, restored);
        MemorySegment.copy(out, 0, target, JAVA_BYTE, 0, restored);
        giveBack(spare, in, out);
    }

    private static byte[] take(byte[][] spare, int slot, int length) {
        byte[] array = spare[slot];
        spare[slot] = NONE;
        return array.length >= length ? array : new byte[length < MOST_KEPT / 2 ? 2 * length : length];
    }

    private static void giveBack(byte[][] spare, byte[] in, byte[] out) {
        spare[0] = in.length <= MOST_KEPT ? in : NONE;
        spare[1] = out.length <= MOST_KEPT ? out : NONE;
    }
}
