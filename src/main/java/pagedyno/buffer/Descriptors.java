package pagedyno.buffer;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;

/**
 * The buffer descriptors, one cache line each.
 *
 * <pre>
 * 0     20       24      28       32         36
 * | tag | buf_id | state | waiter | freeNext | content lock and padding, unused here | 64
 *
 * state:  pin count (bits 0-17) | usage count (18-21) | LOCKED (22) | VALID (24) | TAG_VALID (25)
 * </pre>
 */
public final class Descriptors {
    static final int STRIDE = 64;
    static final int PINS = (1 << 18) - 1;
    static final int ONE_USE = 1 << 18;
    static final int USES = 15 << 18;
    static final int VALID = 3 << 24;

    private static final int LOCKED = 1 << 22;
    private static final int FILE_AT = 8;
    private static final int BLOCK_AT = 16;
    private static final int ID_AT = 20;
    private static final int STATE_AT = 24;
    private static final int FREE_NEXT_AT = 32;
    private static final long NO_FILE = -1L << 32;
    private static final VarHandle WORD = JAVA_INT.varHandle();

    private final MemorySegment memory;
    private final int count;

    Descriptors(int count, Arena arena) {
        this.count = count;
        memory = arena.allocate((long) count * STRIDE, STRIDE);
        for (int buffer = 0; buffer < count; buffer++) {
            clearTag(buffer);
            memory.set(JAVA_INT, at(buffer) + ID_AT, buffer);
        }
    }

    public int count() {
        return count;
    }

    public long address() {
        return memory.address();
    }

    /** Returns the first buffer from here on whose tag, read without a lock, has this relation number; or the count. */
    int nextWithNumber(int from, int number) {
        MemorySegment all = memory;
        for (int buffer = from; buffer < count; buffer++) {
            if (all.get(JAVA_INT, at(buffer) + FILE_AT) == number) {
                return buffer;
            }
        }
        return count;
    }

    public long space(int buffer) {
        return memory.get(JAVA_LONG, at(buffer));
    }

    public long file(int buffer) {
        return memory.get(JAVA_LONG, at(buffer) + FILE_AT);
    }

    public int block(int buffer) {
        return memory.get(JAVA_INT, at(buffer) + BLOCK_AT);
    }

    public boolean hasTag(int buffer) {
        return file(buffer) != NO_FILE;
    }

    void setTag(int buffer, long space, long file, int block) {
        memory.set(JAVA_LONG, at(buffer), space);
        memory.set(JAVA_LONG, at(buffer) + FILE_AT, file);
        memory.set(JAVA_INT, at(buffer) + BLOCK_AT, block);
    }

    void clearTag(int buffer) {
        setTag(buffer, 0, NO_FILE, -1);
    }

    /** Takes the header's spinlock, and returns the state without that bit. */
    int lock(int buffer) {
        for (int tries = 1; ; tries++) {
            int state = (int) WORD.getAndBitwiseOr(memory, at(buffer) + STATE_AT, LOCKED);
            if ((state & LOCKED) == 0) {
                return state;
            }
            Locks.pause(tries);
        }
    }

    void unlock(int buffer, int state) {
        WORD.setRelease(memory, at(buffer) + STATE_AT, state);
    }

    int freeNext(int buffer) {
        return memory.get(JAVA_INT, at(buffer) + FREE_NEXT_AT);
    }

    void setFreeNext(int buffer, int next) {
        memory.set(JAVA_INT, at(buffer) + FREE_NEXT_AT, next);
    }

    private static long at(int buffer) {
        return (long) buffer * STRIDE;
    }
}
