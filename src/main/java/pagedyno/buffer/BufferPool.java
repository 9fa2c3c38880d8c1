package pagedyno.buffer;

import java.lang.foreign.Arena;
import java.util.List;

/** Shared buffers without their pages, off the heap, under PostgreSQL's locking rules. Any thread may call it. */
public final class BufferPool implements AutoCloseable {
    /** The most that a strategy keeps for each buffer. */
    private static final int SIDE_BYTES = 36;

    private final Arena arena = Arena.ofShared();
    private final Locks partitions = new Locks(MappingTable.PARTITIONS);
    private final Descriptors descriptors;
    private final MappingTable mapping;
    private final Victims victims;
    private final DropStrategy strategy;

    public BufferPool(int buffers, DropStrategy.Factory factory) {
        descriptors = new Descriptors(buffers, arena);
        mapping = new MappingTable(buffers, arena);
        victims = new Victims(descriptors);
        strategy = factory.create(this);
    }

    /** Returns the memory that a pool needs at most. */
    public static long bytes(int buffers) {
        return (long) buffers * (Descriptors.STRIDE + SIDE_BYTES) + MappingTable.bytes(buffers);
    }

    public Descriptors descriptors() {
        return descriptors;
    }

    /** For a strategy's own tables, which then go with the pool. */
    public Arena arena() {
        return arena;
    }

    /** Returns the buffer that holds a block, or -1. */
    public int find(long space, long file, int block) {
        int hash = TagHash.of(space, file, block);
        partitions.lockShared(MappingTable.partition(hash));
        int buffer = mapping.get(hash, space, file, block);
        partitions.unlockShared(MappingTable.partition(hash));
        return buffer;
    }

    /** Gives a block a buffer unless it has one, evicting another block where none is free. */
    public void load(long space, long file, int block) {
        if (find(space, file, block) >= 0) {
            return;
        }
        int buffer = victims.pin();
        if (descriptors.hasTag(buffer)) {
            var _ = invalidate(
                    buffer, descriptors.space(buffer), descriptors.file(buffer), descriptors.block(buffer), 1);
        }
        int hash = TagHash.of(space, file, block);
        partitions.lock(MappingTable.partition(hash));
        boolean added = mapping.add(hash, space, file, block, buffer);
        if (added) {
            strategy.gained(buffer, space, file);
        }
        int state = descriptors.lock(buffer) - 1;
        if (added) {
            descriptors.setTag(buffer, space, file, block);
        }
        descriptors.unlock(buffer, added ? state | Descriptors.VALID | Descriptors.ONE_USE : state);
        partitions.unlock(MappingTable.partition(hash));
        if (!added) {
            victims.free(buffer);
        }
    }

    /** The caller makes sure that nobody loads blocks of these relations meanwhile, as the server's lock does. */
    public void drop(List<Truncation> truncations) {
        strategy.drop(truncations);
    }

    /** Checks a candidate under its header lock, and frees it if it really is one of the blocks that go. */
    public void dropIfCovered(int buffer, Truncation truncation) {
        for (int tries = 1; ; tries++) {
            int state = descriptors.lock(buffer);
            long space = descriptors.space(buffer);
            long file = descriptors.file(buffer);
            int block = descriptors.block(buffer);
            descriptors.unlock(buffer, state);
            if ((state & Descriptors.VALID) == 0 || !truncation.covers(space, file, block)) {
                return;
            }
            if (invalidate(buffer, space, file, block, 0)) {
                victims.free(buffer);
                return;
            }
            Locks.pause(tries);
        }
    }

    /** Takes a tag off its buffer. It fails where the tag has changed, or others than the caller hold pins. */
    private boolean invalidate(int buffer, long space, long file, int block, int ownPins) {
        int hash = TagHash.of(space, file, block);
        partitions.lock(MappingTable.partition(hash));
        int state = descriptors.lock(buffer);
        boolean ours = (state & Descriptors.PINS) == ownPins
                && descriptors.file(buffer) == file
                && descriptors.block(buffer) == block
                && descriptors.space(buffer) == space;
        if (ours) {
            descriptors.clearTag(buffer);
            // Under the header lock, since the buffer may get its next tag the moment that is released.
            strategy.lost(buffer, space, file);
        }
        descriptors.unlock(buffer, ours ? ownPins : state);
        if (ours) {
            mapping.remove(hash, space, file, block);
        }
        partitions.unlock(MappingTable.partition(hash));
        return ours;
    }

    @Override
    public void close() {
        arena.close();
    }
}
