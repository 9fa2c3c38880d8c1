package pagedyno.peer.binding;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** Reused native memory for a JNA call. Given a {@code byte[]}, JNA would copy all of it, both ways. */
public final class NativeBuffer {
    private MemorySegment memory = Arena.ofAuto().allocate(1);

    /** Returns the address of at least this many bytes. */
    public long reserve(int length) {
        if (memory.byteSize() < length) {
            memory = Arena.ofAuto().allocate(2L * length, 64);
        }
        return memory.address();
    }

    public MemorySegment memory() {
        return memory;
    }

    /** Returns the address of a copy of the slice. */
    public long fill(byte[] source, int offset, int length) {
        // The C pglz reads two bytes of a cut reference before it notices the end.
        long address = reserve(length + 2);
        MemorySegment.copy(source, offset, memory, ValueLayout.JAVA_BYTE, 0, length);
        return address;
    }

    /** Copies out what a call wrote, and passes on its result: a length, or a negative error. */
    public int drain(int result, byte[] target, int offset) {
        if (result > 0) {
            MemorySegment.copy(memory, ValueLayout.JAVA_BYTE, 0, target, offset, result);
        }
        return result;
    }
}
