package pagedyno.peer.codec;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import pagedyno.peer.binding.SystemLibraries;

/** The system's liblz4 at another acceleration, or with its slow and thorough encoder. */
public final class Lz4Levels extends Lz4Ffm {
    private static final MethodHandle FAST = SystemLibraries.link(
            SystemLibraries.LZ4, "LZ4_compress_fast", JAVA_INT, ADDRESS, ADDRESS, JAVA_INT, JAVA_INT, JAVA_INT);
    private static final MethodHandle HIGH = SystemLibraries.link(
            SystemLibraries.LZ4, "LZ4_compress_HC", JAVA_INT, ADDRESS, ADDRESS, JAVA_INT, JAVA_INT, JAVA_INT);

    private final boolean high;
    private final int level;

    private Lz4Levels(boolean high, int level) {
        this.high = high;
        this.level = level;
    }

    public static Lz4Levels fast(int acceleration) {
        return new Lz4Levels(false, acceleration);
    }

    public static Lz4Levels high(int level) {
        return new Lz4Levels(true, level);
    }

    @Override
    protected int encode(byte[] source, int from, int length, byte[] target, int to, int room) {
        MemorySegment in = SystemLibraries.at(source, from);
        MemorySegment out = SystemLibraries.at(target, to);
        try {
            return high
                    ? (int) HIGH.invokeExact(in, out, length, room, level)
                    : (int) FAST.invokeExact(in, out, length, room, level);
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }
}
