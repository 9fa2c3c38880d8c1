package pagedyno.bench;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import pagedyno.buffer.BufferPool;
import pagedyno.buffer.Descriptors;
import pagedyno.buffer.Relation;
import pagedyno.result.Case;
import pagedyno.result.Failure;

/** Loads ever new blocks into a full pool. With two threads, the second does as many as the timed one, at once. */
final class ReplaceOperation implements Operation {
    private static final int STEPS = 20_000;
    private static final int OTHER_RELATIONS = 997;
    private static final long SPACE = new Relation(1663, 5, 0).space();

    private final BufferPool pool;
    private final boolean hasRival;
    private final ExecutorService rival =
            Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().factory());
    private long next;

    ReplaceOperation(Case key, BufferPool pool) {
        this.pool = pool;
        hasRival = key.number("threads") == 2;
        next = pool.descriptors().count();
        load(0, next);
        var _ = run(0, STEPS);
        Descriptors descriptors = pool.descriptors();
        for (int buffer = 0; buffer < descriptors.count(); buffer += 1 + buffer / STEPS) {
            if (pool.find(descriptors.space(buffer), descriptors.file(buffer), descriptors.block(buffer)) != buffer) {
                throw new Failure(key.impl() + " lost buffer " + buffer + " from the mapping table");
            }
        }
    }

    /** Loads the n-th block of the relations that are never dropped. */
    static void loadOther(BufferPool pool, long n) {
        pool.load(SPACE, 20_000 + n % OTHER_RELATIONS, (int) (n / OTHER_RELATIONS));
    }

    @Override
    public long run(int from, int to) {
        long start = next;
        long count = (long) to - from;
        next += 2 * count;
        CompletableFuture<?> other = hasRival
                ? CompletableFuture.runAsync(() -> load(start + count, start + 2 * count), rival)
                : CompletableFuture.completedFuture(0);
        load(start, start + count);
        other.join();
        return next;
    }

    private void load(long from, long to) {
        for (long n = from; n < to; n++) {
            loadOther(pool, n);
        }
    }

    @Override
    public int steps() {
        return STEPS;
    }

    @Override
    public void close() {
        rival.close();
        pool.close();
    }
}
