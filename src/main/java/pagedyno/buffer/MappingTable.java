package pagedyno.buffer;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * The chained hash table from tag to buffer. The caller holds the lock of the hash's partition. A link is an element's
 * byte offset, and 0 ends a chain. Buckets come first in the same memory, so a bucket is a link like any other.
 *
 * <pre>
 * element:  | u64 next | u32 hash | padding | tag (20 bytes) | i32 buffer |     40 bytes
 * </pre>
 */
final class MappingTable {
    static final int PARTITIONS = 128;

    private static final int ELEMENT = 40;
    private static final int HASH_AT = 8;
    private static final int SPACE_AT = 16;
    private static final int FILE_AT = 24;
    private static final int BLOCK_AT = 32;
    private static final int BUFFER_AT = 36;
    private static final int SPARE_LISTS = 32;

    private final MemorySegment memory;
    private final int bucketMask;
    private final Locks spareLocks = new Locks(SPARE_LISTS);

    /** The heads of the lists of spare elements, a cache line apart. */
    private final long[] spares = new long[SPARE_LISTS * 8];

    MappingTable(int buffers, Arena arena) {
        bucketMask = buckets(buffers) - 1;
        memory = arena.allocate(bytes(buffers), 64);
        int list = 0;
        for (long element = memory.byteSize() - ELEMENT; element >= 8L * buckets(buffers); element -= ELEMENT) {
            memory.set(JAVA_LONG, element, spares[8 * list]);
            spares[8 * list] = element;
            list = (list + 1) % SPARE_LISTS;
        }
    }

    static long bytes(int buffers) {
        return 8L * buckets(buffers) + (long) ELEMENT * (buffers + PARTITIONS);
    }

    private static int buckets(int buffers) {
        return Integer.highestOneBit(buffers + PARTITIONS - 1) << 1;
    }

    static int partition(int hash) {
        return hash & (PARTITIONS - 1);
    }

    /** Returns the buffer, or -1. */
    int get(int hash, long space, long file, int block) {
        long element = memory.get(JAVA_LONG, linkTo(hash, space, file, block));
        return element == 0 ? -1 : memory.get(JAVA_INT, element + BUFFER_AT);
    }

    /** Adds at the chain's end, unless the tag is there already. */
    boolean add(int hash, long space, long file, int block, int buffer) {
        long link = linkTo(hash, space, file, block);
        if (memory.get(JAVA_LONG, link) != 0) {
            return false;
        }
        long element = takeSpare(hash);
        memory.set(JAVA_LONG, element, 0);
        memory.set(JAVA_INT, element + HASH_AT, hash);
        memory.set(JAVA_LONG, element + SPACE_AT, space);
        memory.set(JAVA_LONG, element + FILE_AT, file);
        memory.set(JAVA_INT, element + BLOCK_AT, block);
        memory.set(JAVA_INT, element + BUFFER_AT, buffer);
        memory.set(JAVA_LONG, link, element);
        return true;
    }

    /** The tag must be there. */
    void remove(int hash, long space, long file, int block) {
        long link = linkTo(hash, space, file, block);
        long element = memory.get(JAVA_LONG, link);
        memory.set(JAVA_LONG, link, memory.get(JAVA_LONG, element));
        int list = hash & (SPARE_LISTS - 1);
        spareLocks.lock(list);
        memory.set(JAVA_LONG, element, spares[8 * list]);
        spares[8 * list] = element;
        spareLocks.unlock(list);
    }

    /** Returns the link that points at the tag's element, or the empty one at the chain's end. */
    private long linkTo(int hash, long space, long file, int block) {
        long link = 8L * (hash & bucketMask);
        for (long element; (element = memory.get(JAVA_LONG, link)) != 0; link = element) {
            if (memory.get(JAVA_INT, element + HASH_AT) == hash
                    && memory.get(JAVA_LONG, element + SPACE_AT) == space
                    && memory.get(JAVA_LONG, element + FILE_AT) == file
                    && memory.get(JAVA_INT, element + BLOCK_AT) == block) {
                break;
            }
        }
        return link;
    }

    /** Borrows from the other lists where the hash's own is empty. There are more elements than buffers. */
    private long takeSpare(int hash) {
        for (int list = hash & (SPARE_LISTS - 1); ; list = (list + 1) % SPARE_LISTS) {
            spareLocks.lock(list);
            long element = spares[8 * list];
            if (element != 0) {
                spares[8 * list] = memory.get(JAVA_LONG, element);
            }
            spareLocks.unlock(list);
            if (element != 0) {
                return element;
            }
        }
    }
}
