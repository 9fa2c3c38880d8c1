package pagedyno.postgres.advice.catalog;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import pagedyno.input.wal.BlockReference;

/** Something for each relation that WAL names, made when it first appears. A small table in front spares most records the hash map. */
public final class RelationMap<T> {
    /** Later relations share one value, which bounds the memory. */
    private static final int MOST = 200_000;

    public static final String FURTHER = "further relations";

    private record Key(long space, int file) {}

    private record Recent<T>(long space, int file, T value) {}

    private final Map<Key, T> values = new HashMap<>();
    private final List<@Nullable Recent<T>> recent = new ArrayList<>(Collections.nCopies(1024, null));
    private final Function<String, T> maker;

    /** The maker gets a relation's {@link Names#file}. */
    public RelationMap(Function<String, T> maker) {
        this.maker = maker;
    }

    public T get(BlockReference block) {
        return get(block.space(), block.file());
    }

    public T get(long space, int file) {
        int slot = file & (recent.size() - 1);
        Recent<T> entry = recent.get(slot);
        if (entry == null || entry.file != file || entry.space != space) {
            Key key = new Key(space, file);
            T value = values.size() < MOST || values.containsKey(key)
                    ? values.computeIfAbsent(key, _ -> maker.apply(Names.file(key.space, key.file)))
                    : values.computeIfAbsent(new Key(0, 0), _ -> maker.apply(FURTHER));
            entry = new Recent<>(key.space, key.file, value);
            recent.set(slot, entry);
        }
        return entry.value;
    }

    public Collection<T> values() {
        return values.values();
    }
}
