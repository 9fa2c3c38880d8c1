package pagedyno.buffer;

import java.util.concurrent.atomic.AtomicIntegerArray;

/** Reader-writer locks, a cache line pair each. They spin and yield where the server's would sleep. */
final class Locks {
    private static final int SPACING = 32;
    private static final int EXCLUSIVE = -1;

    private final AtomicIntegerArray holders;

    Locks(int count) {
        holders = new AtomicIntegerArray(count * SPACING);
    }

    void lock(int lock) {
        for (int tries = 1; !holders.compareAndSet(lock * SPACING, 0, EXCLUSIVE); tries++) {
            pause(tries);
        }
    }

    void unlock(int lock) {
        holders.setRelease(lock * SPACING, 0);
    }

    void lockShared(int lock) {
        for (int tries = 1; ; tries++) {
            int readers = holders.get(lock * SPACING);
            if (readers != EXCLUSIVE && holders.compareAndSet(lock * SPACING, readers, readers + 1)) {
                return;
            }
            pause(tries);
        }
    }

    void unlockShared(int lock) {
        holders.decrementAndGet(lock * SPACING);
    }

    @SuppressWarnings("ThreadPriorityCheck") // On two cores, a holder that is not running needs this one.
    static void pause(int tries) {
        if (tries % 256 == 0) {
            Thread.yield();
        } else {
            Thread.onSpinWait();
        }
    }
}
