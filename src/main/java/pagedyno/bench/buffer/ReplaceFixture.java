package pagedyno.bench.buffer;

import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import pagedyno.buffer.BufferPool;
import pagedyno.buffer.Descriptors;
import pagedyno.buffer.Relation;
import pagedyno.harness.host.ThreadTimes;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Failure;
import pagedyno.harness.suite.row.Fixture;

/** Ever new blocks for a full pool. With two threads, a rival loads others for as long as the timed thread does. */
final class ReplaceFixture implements Fixture {
    static final long SPACE = new Relation(1663, 5, 0).space();

    private static final int STEPS = 20_000;
    private static final int OTHER_RELATIONS = 997;

    /** The rival's work is handed out in batches, and it spins between them, so that waking it costs next to nothing. */
    private static final int BATCH = 256;

    private static final long SPIN_NANOS = 200_000;

    /** The rival's blocks lie in another database. */
    private static final long RIVALS_SPACE = new Relation(1663, 6, 0).space();

    private final BufferPool pool;
    private final Semaphore batches = new Semaphore(0);
    private final @Nullable Thread rival;
    private long next;

    ReplaceFixture(Case key, BufferPool pool) {
        this.pool = pool;
        for (; next < pool.descriptors().count(); next++) {
            loadOther(pool, next);
        }
        rival = key.number("threads") == 2
                ? Thread.ofPlatform().name(ThreadTimes.UNCHARGED).daemon().start(this::compete)
                : null;
    }

    /** Loads the n-th block of the relations that are never dropped. */
    static void loadOther(BufferPool pool, long n) {
        pool.load(SPACE, file(n), number(n));
    }

    static long file(long n) {
        return 20_000 + n % OTHER_RELATIONS;
    }

    static int number(long n) {
        return (int) (n / OTHER_RELATIONS);
    }

    /** Returns a block that the pool has never held. */
    long next() {
        if (rival != null && next % BATCH == 0) {
            batches.release();
        }
        return next++;
    }

    private void compete() {
        try {
            for (long n = 0; ; n += BATCH) {
                for (long end = System.nanoTime() + SPIN_NANOS;
                        batches.availablePermits() == 0 && System.nanoTime() < end; ) {
                    Thread.onSpinWait();
                }
                batches.acquire();
                var _ = batches.drainPermits();
                loadBatch(n);
            }
        } catch (InterruptedException closed) {
            // Its work is over.
        }
    }

    private synchronized void loadBatch(long from) {
        for (long n = from; n < from + BATCH; n++) {
            pool.load(RIVALS_SPACE, file(n), number(n));
        }
    }

    @Override
    public int steps() {
        return STEPS;
    }

    @Override
    public void check(int step, long block) {
        if (rival == null && pool.find(SPACE, file(block), number(block)) < 0) {
            throw new Failure("the block that it loaded has no buffer");
        }
    }

    @Override
    public synchronized void checkPass() {
        Descriptors descriptors = pool.descriptors();
        for (int buffer = 0; buffer < descriptors.count(); buffer += 1 + buffer / STEPS) {
            if (pool.find(descriptors.space(buffer), descriptors.file(buffer), descriptors.block(buffer)) != buffer) {
                throw new Failure("it lost buffer " + buffer + " from the mapping table");
            }
        }
    }

    @Override
    public void close() {
        try {
            if (rival != null) {
                rival.interrupt();
                rival.join();
            }
            pool.close();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
