package pagedyno.codec;

import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lends objects to any number of threads, and never waits. Where more are out than it holds, it makes more and drops them. */
final class Pool<T> {
    /** So many references fill a cache line, which two threads should not share. */
    private static final int SPACING = 16;

    private final int slots = 2 * Runtime.getRuntime().availableProcessors();
    private final AtomicReferenceArray<@Nullable T> idle = new AtomicReferenceArray<>(slots * SPACING);
    private final Supplier<? extends T> maker;

    Pool(Supplier<? extends T> maker) {
        this.maker = maker;
    }

    /** A thread starts at a slot of its own, and so mostly finds the object that its core has in cache. */
    private int slot(int attempt) {
        return Math.floorMod(Thread.currentThread().threadId() + attempt, slots) * SPACING;
    }

    T borrow() {
        for (int attempt = 0; attempt < slots; attempt++) {
            int slot = slot(attempt);
            T found = idle.get(slot);
            if (found != null && idle.compareAndSet(slot, found, null)) {
                return found;
            }
        }
        return maker.get();
    }

    void giveBack(T borrowed) {
        int attempt = 0;
        while (attempt < slots && !idle.compareAndSet(slot(attempt), null, borrowed)) {
            attempt++;
        }
    }
}
