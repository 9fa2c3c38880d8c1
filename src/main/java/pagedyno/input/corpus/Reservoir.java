package pagedyno.input.corpus;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** A seeded, uniform sample of a stream of any length. */
public final class Reservoir<T> {
    private final SplittableRandom random = new SplittableRandom(2014);
    private final List<T> kept = new ArrayList<>();
    private final int capacity;
    private long seen;
    private long slot;

    public Reservoir(int capacity) {
        this.capacity = capacity;
    }

    public void offer(T item) {
        if (takesNext()) {
            put(item);
        }
    }

    /** Draws the lot of the next item, for one that costs something to make. If it wins, {@link #put} must follow. */
    public boolean takesNext() {
        slot = random.nextLong(++seen);
        return kept.size() < capacity || slot < capacity;
    }

    public void put(T item) {
        if (kept.size() < capacity) {
            kept.add(item);
        } else {
            kept.set((int) slot, item);
        }
    }

    public Stream<T> stream() {
        return kept.stream();
    }

    /** Shuffled, so that neighbours do not train the branch predictor for each other. */
    public List<T> shuffled() {
        List<T> sample = new ArrayList<>(kept);
        Collections.shuffle(sample, new Random(2013));
        return sample;
    }
}
