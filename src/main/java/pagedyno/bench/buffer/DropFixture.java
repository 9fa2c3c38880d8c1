package pagedyno.bench.buffer;

import java.util.List;
import java.util.Random;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import pagedyno.buffer.BufferPool;
import pagedyno.buffer.Relation;
import pagedyno.buffer.Truncation;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Failure;
import pagedyno.harness.suite.Implementation;
import pagedyno.harness.suite.row.Fixture;

/**
 * Drops relations that lie scattered in a full pool. A pass takes the next few of them, as many as fit into some
 * milliseconds, and a refill loads those again.
 */
final class DropFixture implements Fixture {
    static final int RELATIONS = 1000;

    /** The blocks of a small table's main, fsm and vm forks, and how many of each a vacuum keeps. */
    private static final int[] SIZES = {4, 3, 1};

    private static final int[] KEPT_BY_VACUUM = {1, 2, 0};

    /** Far more than a CPU's caches hold. */
    static final int FLUSH_BYTES = 256 << 20;

    /** A pass visits about this many descriptors. */
    private static final int PASS_DESCRIPTORS = 20_000_000;

    private final BufferPool pool;
    private final List<Truncation> relations;
    private final List<List<Truncation>> batches;
    private final int steps;
    private final long[] flush;
    private int first;

    DropFixture(Case key, BufferPool pool) {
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
        steps = flush.length > 0 ? 1 : dropsInPass(key, buffers, batchSize, batches.size());
        fill(sizes);
        // Passes with a flush are too slow to bring a drop to the compiler.
        for (long end = System.nanoTime() + 1_000_000_000; flush.length > 0 && System.nanoTime() < end; reload()) {
            pool.drop(batch(0));
        }
    }

    private static int dropsInPass(Case key, int buffers, int batchSize, int most) {
        Implementation<?> strategy = BufferSuite.CATALOGUE.get(key.impl());
        int visited = strategy.has(BufferSuite.Work.SCANS_DESCRIPTORS)
                ? buffers
                : strategy.has(BufferSuite.Work.SCANS_FINGERPRINTS) ? buffers / 32 : 1;
        return Math.clamp(PASS_DESCRIPTORS / ((long) Math.min(batchSize, 10) * visited), 1, most);
    }

    /** Spreads the relations' blocks evenly but at random among other relations', in shuffled order. */
    private void fill(int[] sizes) {
        Random random = new Random(2020);
        int blocksEach = IntStream.of(sizes).sum();
        int[] order = IntStream.range(0, relations.size() * blocksEach).toArray();
        for (int buffer = 0, placed = 0, buffers = pool.descriptors().count(); buffer < buffers; buffer++) {
            if (random.nextInt(buffers - buffer) >= order.length - placed) {
                ReplaceFixture.loadOther(pool, buffer);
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
    @Override
    public void checkPass() {
        long free = IntStream.range(0, pool.descriptors().count())
                .filter(buffer -> !pool.descriptors().hasTag(buffer))
                .count();
        boolean right = free == dropsInPass() * buffersPerDrop();
        for (int i = 0; i < relations.size(); i++) {
            Truncation truncation = relations.get(i);
            Relation relation = truncation.relation();
            boolean wasDropped = Math.floorMod(i / batches.getFirst().size() - first, batches.size()) < steps;
            for (int fork = 0; fork < Relation.FORKS; fork++) {
                for (int block = 0; block < truncation.size(fork); block++) {
                    boolean gone = pool.find(relation.space(), relation.file(fork), block) < 0;
                    right &= gone == (wasDropped && block >= truncation.firstBlock(fork));
                }
            }
        }
        if (!right) {
            throw new Failure("it left the wrong buffers");
        }
    }

    @Override
    public void refill() {
        reload();
        for (int line = 0; line < flush.length; line += 8) {
            flush[line] = ~flush[line];
        }
    }

    private void reload() {
        for (int step = 0; step < steps; step++) {
            for (Truncation truncation : batch(step)) {
                Relation relation = truncation.relation();
                for (int fork = 0; fork < Relation.FORKS; fork++) {
                    for (int block = truncation.firstBlock(fork); block < truncation.size(fork); block++) {
                        pool.load(relation.space(), relation.file(fork), block);
                    }
                }
            }
        }
        first = (first + steps) % batches.size();
    }

    /** Only a whole pass shows what is wrong. */
    @Override
    public void check(int step, long result) {}

    List<Truncation> batch(int step) {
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
    public long operations(int step) {
        return batches.getFirst().size();
    }

    long dropsInPass() {
        return steps * operations(0);
    }

    @Override
    public void close() {
        pool.close();
    }
}
