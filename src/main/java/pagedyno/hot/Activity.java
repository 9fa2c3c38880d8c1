package pagedyno.hot;

import static java.util.stream.Collectors.toMap;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;

/** What a table is doing now. Another thread can sample that, which costs the table one store and no clock. */
public final class Activity {
    public enum Part {
        SEARCH,
        PRUNE,
        HEAP,
        INDEX,
        WAL,
        VACUUM
    }

    private static final long SAMPLE_NANOS = 20_000;
    private static final int IDLE = -1;

    private final AtomicInteger now = new AtomicInteger(IDLE);

    /** Returns what to {@link #resume}. All that a vacuum does counts as the vacuum. */
    @SuppressWarnings("EnumOrdinal") // Storing a reference would cost a write barrier.
    int enter(Part part) {
        int before = now.getPlain();
        now.setOpaque(before == Part.VACUUM.ordinal() ? before : part.ordinal());
        return before;
    }

    void resume(int before) {
        now.setOpaque(before);
    }

    /** The share of each part while the work runs. */
    @SuppressWarnings("EnumOrdinal")
    public Map<Part, Double> sample(Runnable work) {
        long[] samples = new long[Part.values().length];
        CompletableFuture<Void> running = CompletableFuture.runAsync(work);
        while (!running.isDone()) {
            LockSupport.parkNanos(SAMPLE_NANOS);
            int part = now.getOpaque();
            if (part != IDLE) {
                samples[part]++;
            }
        }
        running.join();
        double total = (double) LongStream.of(samples).sum();
        return Arrays.stream(Part.values())
                .collect(toMap(part -> part, part -> (double) samples[part.ordinal()] / total));
    }
}
