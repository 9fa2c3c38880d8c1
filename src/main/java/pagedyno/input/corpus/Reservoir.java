package pagedyno.input.corpus;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/** A seeded, uniform sample of a stream of any length. */
public final class Reservoir<T> {
    private final SplittableRandom random = new SplittableRandom(2014);
    private final List<T> kept = new ArrayList<>();
    private final int capacity;
    private long seen;

    public Reservoir(int capacity) {
        this.capacity = capacity;
    }

    public void offer(T item) {
        long slot = random.nextLong(++seen);
        if (kept.size() < capacity) {
            kept.add(item);
        } else if (slot < capacity) {
            kept.set((int) slot, item);
        }
    }

    /** Shuffled, so that neighbours do not train the branch predictor for each other. */
    public List<T> shuffled() {
        List<T> sample = new ArrayList<>(kept);
        Collections.shuffle(sample, new Random(2013));
        return sample;
    }
}
