package pagedyno.peer.binding;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;

/**
 * Shows native memory to a library that takes only a direct {@link ByteBuffer}. One buffer covers 2 GB of addresses,
 * since a new one for each segment would charge the library an allocation in every call.
 */
public final class Window {
    private ByteBuffer buffer = ByteBuffer.allocateDirect(0);
    private long base;

    /** Moves the window if the segment lies outside it. */
    public ByteBuffer over(MemorySegment segment) {
        if (segment.address() < base || segment.address() + segment.byteSize() >= base + buffer.capacity()) {
            base = Math.max(1, segment.address() - (1 << 28));
            buffer = MemorySegment.ofAddress(base)
                    .reinterpret(Integer.MAX_VALUE - 8)
                    .asByteBuffer();
        }
        return buffer;
    }

    public int offset(MemorySegment segment) {
        return (int) (segment.address() - base);
    }
}
