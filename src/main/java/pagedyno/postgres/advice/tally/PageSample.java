package pagedyno.postgres.advice.tally;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Something for each page. When it is full it keeps every other page, by hash, and each of those then stands for two. */
final class PageSample<T> {
    private final Map<Long, T> values = new HashMap<>();
    private final int mostPages;
    private int thinning;

    /** About 12 MB. */
    PageSample() {
        this(1 << 17);
    }

    PageSample(int mostPages) {
        this.mostPages = mostPages;
    }

    /** How many pages each one that is kept stands for. */
    long weight() {
        return 1L << thinning;
    }

    private boolean keeps(long pageHash) {
        return Long.numberOfLeadingZeros(pageHash) >= thinning;
    }

    void put(long pageHash, T value) {
        if (keeps(pageHash)) {
            values.put(pageHash, value);
        }
        if (values.size() > mostPages) {
            thinning++;
            values.keySet().removeIf(hash -> !keeps(hash));
        }
    }

    @Nullable
    T get(long pageHash) {
        return keeps(pageHash) ? values.get(pageHash) : null;
    }

    @Nullable
    T remove(long pageHash) {
        return keeps(pageHash) ? values.remove(pageHash) : null;
    }

    boolean isEmpty() {
        return values.isEmpty();
    }

    Collection<T> values() {
        return values.values();
    }
}
