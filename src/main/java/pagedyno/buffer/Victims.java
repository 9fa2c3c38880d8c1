package pagedyno.buffer;

import java.util.concurrent.atomic.AtomicLong;

/** Chooses the buffer for a new page: from the free list, or else by the clock sweep. */
final class Victims {
    private static final int END = -1;
    private static final int NOT_LISTED = -2;

    private final Descriptors descriptors;
    private final Locks listLock = new Locks(1);
    private final AtomicLong hand = new AtomicLong();
    private volatile int firstFree;

    Victims(Descriptors descriptors) {
        this.descriptors = descriptors;
        for (int buffer = 0; buffer < descriptors.count(); buffer++) {
            descriptors.setFreeNext(buffer, buffer + 1 < descriptors.count() ? buffer + 1 : END);
        }
    }

    /** Returns a buffer that nobody uses, pinned. */
    int pin() {
        while (true) {
            int buffer = firstFree == END ? END : takeFree();
            if (buffer == END) {
                buffer = (int) (hand.getAndIncrement() % descriptors.count());
            }
            int state = descriptors.lock(buffer);
            if ((state & (Descriptors.PINS | Descriptors.USES)) == 0) {
                descriptors.unlock(buffer, state + 1);
                return buffer;
            }
            descriptors.unlock(buffer, (state & Descriptors.PINS) == 0 ? state - Descriptors.ONE_USE : state);
        }
    }

    void free(int buffer) {
        listLock.lock(0);
        if (descriptors.freeNext(buffer) == NOT_LISTED) {
            descriptors.setFreeNext(buffer, firstFree);
            firstFree = buffer;
        }
        listLock.unlock(0);
    }

    private int takeFree() {
        listLock.lock(0);
        int buffer = firstFree;
        if (buffer != END) {
            firstFree = descriptors.freeNext(buffer);
            descriptors.setFreeNext(buffer, NOT_LISTED);
        }
        listLock.unlock(0);
        return buffer;
    }
}
