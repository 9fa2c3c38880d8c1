package pagedyno.bench;

import java.util.List;
import java.util.Random;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import pagedyno.buffer.BufferPool;
import pagedyno.buffer.Relation;
import pagedyno.buffer.Truncation;
import pagedyno.result.Case;
import pagedyno.result.Failure;

/**
 * Drops relations that lie scattered in a full pool. A pass takes the next few of them, as many as fit into some
 * milliseconds, and a refill loads those again.
 */
final class DropOperation implements Operation {
    static final int RELATIONS = 1000;

    /** The blocks of a small table's main, fsm and vm forks, and how many of each a vacuum keeps. */
    private static final int[] SIZES = {4, 3, 1};

    private static final int[] KEPT_BY_VACUUM = {1, 2, 0};

    /** Far more than a CPU's caches hold. */
    private static final int FLUSH_BYTES = 256 << 20;

    private final BufferPool pool;
    private final List<Truncation> relations;
    private final List<List<Truncation>> batches;
    private final int steps;
    private final long[] flush;
    private int first;

    DropOperation(Case key, BufferPool pool) {
        this.pool = pool;
        int buffers = pool.descriptors().count();
        boolean large = key.workload().equals(BufferSuite.THRESHOLD);
        int[] sizes = large ? new int[] {buffers / key.number("share")} : SIZES;
        int[] kept = key.workload().equals("vacuum") ? KEPT_BY_VACUUM : new int[0];
        int batchSize = key.params().containsKey("batchSize") ? key.number("batchSize") : 1;
        relations = IntStream.range(0, large ? 1 : RELATIONS - RELATIONS % batchSize)
                .mapToObj(i -> new Truncation(new Relation(1663, 5, 16384 + i), kept, sizes))
                .toList();
        batches = relations.stream().gather(Gatherers.windowFixed(batchSize)).toList();
        flush = new long[key.param("cache").equals("cold") ? FLUSH_BYTES / Long.BYTES : 0];
        steps = flush.length > 0
                ? 1
                : Math.clamp(20_000_000 / costInDescriptors(key.impl(), buffers, batchSize), 1, batches.size());
        fill(sizes);
        verify(key.impl());
    }

    private static long costInDescriptors(String impl, int buffers, int batchSize) {
        return (long) Math.min(batchSize, 10)
                * (impl.startsWith(BufferSuite.SCAN) ? buffers : impl.equals("drop-vector") ? buffers / 32 : 1);
    }

    /** Spreads the relations' blocks evenly but at random among other relations', in shuffled order. */
    private void fill(int[] sizes) {
        Random random = new Random(2020);
        int blocksEach = IntStream.of(sizes).sum();
        int[] order = IntStream.range(0, relations.size() * blocksEach).toArray();
        for (int buffer = 0, placed = 0, buffers = pool.descriptors().count(); buffer < buffers; buffer++) {
            if (random.nextInt(buffers - buffer) >= order.length - placed) {
                ReplaceOperation.loadOther(pool, buffer);
                continue;
            }
            int pick = placed + random.nextInt(order.length - placed);
            Relation relation = relations.get(order[pick] / blocksEach).relation();
            int block = order[pick] % blocksEach;
            order[pick] = order[placed++];
            int fork = 0;
            while (block >= sizes[fork]) {
                block -= sizes[fork++];
            }
            pool.load(relation.space(), relation.file(fork), block);
        }
    }

    /** After one pass, exactly the blocks that should go are gone. */
    private void verify(String impl) {
        var _ = run(0, steps);
        long free = IntStream.range(0, pool.descriptors().count())
                .filter(buffer -> !pool.descriptors().hasTag(buffer))
                .count();
        boolean right = free == operations() * buffersPerDrop();
        for (int i = 0; i < relations.size(); i++) {
            Truncation truncation = relations.get(i);
            for (int fork = 0; fork < Relation.FORKS; fork++) {
                for (int block = 0; block < truncation.size(fork); block++) {
                    boolean gone = pool.find(
                                    truncation.relation().space(),
                                    truncation.relation().file(fork),
                                    block)
                            < 0;
                    right &= gone == (i < operations() && block >= truncation.firstBlock(fork));
                }
            }
        }
        if (!right) {
            throw new Failure(impl + " left the wrong buffers");
        }
    }

    @Override
    public void refill() {
        for (int step = 0; step < steps; step++) {
            for (Truncation truncation : batch(step)) {
                for (int fork = 0; fork < Relation.FORKS; fork++) {
                    for (int block = truncation.firstBlock(fork); block < truncation.size(fork); block++) {
                        pool.load(
                                truncation.relation().space(),
                                truncation.relation().file(fork),
                                block);
                    }
                }
            }
        }
        first = (first + steps) % batches.size();
        for (int line = 0; line < flush.length; line += 8) {
            flush[line] = ~flush[line];
        }
    }

    @Override
    public long run(int from, int to) {
        for (int step = from; step < to; step++) {
            pool.drop(batch(step));
        }
        return to;
    }

    private List<Truncation> batch(int step) {
        return batches.get((first + step) % batches.size());
    }

    int buffersPerDrop() {
        return relations.getFirst().blocks();
    }

    @Override
    public int steps() {
        return steps;
    }

    @Override
    public long operations() {
        return (long) steps * batches.getFirst().size();
    }

    @Override
    public void close() {
        pool.close();
    }
}
