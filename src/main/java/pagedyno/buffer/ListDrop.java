package pagedyno.buffer;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;

/**
 * A reconstruction of the first proposal: a doubly linked list of buffers for each relation and fork. The lists' heads
 * are chained in a partitioned hash table. A link is a buffer plus one, so 0 is none.
 *
 * <pre>
 * node, one a buffer:  | u64 space | u64 file | previous | next | next head in the bucket | padding |     32 bytes
 * </pre>
 */
public final class ListDrop implements DropStrategy {
    private static final int NODE = 32;
    private static final int FILE_AT = 8;
    private static final int PREVIOUS_AT = 16;
    private static final int NEXT_AT = 20;
    private static final int NEXT_HEAD_AT = 24;

    private final BufferPool pool;
    private final Locks partitions = new Locks(MappingTable.PARTITIONS);
    private final MemorySegment memory;
    private final int buckets;
    private int[] members = new int[16];

    public ListDrop(BufferPool pool) {
        this.pool = pool;
        int buffers = pool.descriptors().count();
        buckets = Math.max(4096, Integer.highestOneBit(buffers / 16));
        memory = pool.arena().allocate(node(buffers + 1), NODE);
    }

    @Override
    public void gained(int buffer, long space, long file) {
        int bucket = bucket(space, file);
        long node = node(buffer + 1);
        partitions.lock(MappingTable.partition(bucket));
        long headLink = linkToHead(bucket, space, file);
        int head = link(headLink);
        memory.set(JAVA_LONG, node, space);
        memory.set(JAVA_LONG, node + FILE_AT, file);
        setLink(node + PREVIOUS_AT, head);
        setLink(node + NEXT_HEAD_AT, 0);
        // A new member goes second, so the head stays where the bucket points.
        long before = head == 0 ? headLink : node(head) + NEXT_AT;
        int next = link(before);
        setLink(node + NEXT_AT, next);
        setLink(before, buffer + 1);
        if (next != 0) {
            setLink(node(next) + PREVIOUS_AT, buffer + 1);
        }
        partitions.unlock(MappingTable.partition(bucket));
    }

    @Override
    public void lost(int buffer, long space, long file) {
        int bucket = bucket(space, file);
        long node = node(buffer + 1);
        partitions.lock(MappingTable.partition(bucket));
        int previous = link(node + PREVIOUS_AT);
        int next = link(node + NEXT_AT);
        if (previous != 0) {
            setLink(node(previous) + NEXT_AT, next);
        } else if (next == 0) {
            setLink(linkToHead(bucket, space, file), link(node + NEXT_HEAD_AT));
        } else {
            setLink(linkToHead(bucket, space, file), next);
            setLink(node(next) + NEXT_HEAD_AT, link(node + NEXT_HEAD_AT));
        }
        if (next != 0) {
            setLink(node(next) + PREVIOUS_AT, previous);
        }
        partitions.unlock(MappingTable.partition(bucket));
    }

    @Override
    public void drop(List<Truncation> truncations) {
        for (int i = 0; i < truncations.size(); i++) {
            Relation relation = truncations.get(i).relation();
            for (int fork = 0; fork < Relation.FORKS; fork++) {
                // Copied first: dropping a member takes the list's lock again.
                for (int count = copyMembers(relation.space(), relation.file(fork)); count > 0; ) {
                    pool.dropIfCovered(members[--count], truncations.get(i));
                }
            }
        }
    }

    private int copyMembers(long space, long file) {
        int bucket = bucket(space, file);
        int count = 0;
        partitions.lockShared(MappingTable.partition(bucket));
        for (int member = link(linkToHead(bucket, space, file)); member != 0; member = link(node(member) + NEXT_AT)) {
            if (count == members.length) {
                members = Arrays.copyOf(members, 2 * count);
            }
            members[count++] = member - 1;
        }
        partitions.unlockShared(MappingTable.partition(bucket));
        return count;
    }

    private long linkToHead(int bucket, long space, long file) {
        long at = 4L * bucket;
        for (int head; (head = link(at)) != 0; at = node(head) + NEXT_HEAD_AT) {
            if (memory.get(JAVA_LONG, node(head) + FILE_AT) == file && memory.get(JAVA_LONG, node(head)) == space) {
                break;
            }
        }
        return at;
    }

    private int bucket(long space, long file) {
        return TagHash.of(space, file, 0) & (buckets - 1);
    }

    /** The nodes follow the buckets. */
    private long node(int link) {
        return 4L * buckets + (long) NODE * (link - 1);
    }

    private int link(long at) {
        return memory.get(JAVA_INT, at);
    }

    private void setLink(long at, int link) {
        memory.set(JAVA_INT, at, link);
    }
}
