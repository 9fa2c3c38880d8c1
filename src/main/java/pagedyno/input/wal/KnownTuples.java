package pagedyno.input.wal;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import pagedyno.kernel.page.Pages;
import pagedyno.kernel.page.Tuples;

/** The tuples that WAL has shown so far, by page and item. The pages that were used longest ago make room. */
final class KnownTuples {
    /** About 100 MB at most. */
    private static final int MAX_PAGES = 4096;

    private record Key(long space, int file, int block) {
        Key(BlockReference reference) {
            this(reference.space(), reference.file(), reference.number());
        }
    }

    /** What an image showed, under what later records changed. An empty change hides the item. */
    private static final class Page {
        final Map<Integer, Optional<byte[]>> changes = new HashMap<>();
        byte @Nullable [] image;
        int changedBytes;
    }

    private final LinkedHashMap<Key, Page> pages = new LinkedHashMap<>(2 * MAX_PAGES, 0.75f, true);

    Optional<byte[]> get(BlockReference block, int item) {
        Page page = pages.get(new Key(block));
        if (page == null) {
            return Optional.empty();
        }
        return Objects.requireNonNullElseGet(
                page.changes.get(item), () -> page.image == null ? Optional.empty() : Tuples.copy(page.image, item));
    }

    void put(BlockReference block, int item, Optional<byte[]> tuple) {
        Page page = page(block);
        page.changedBytes += size(tuple) - (page.changes.containsKey(item) ? size(page.changes.get(item)) : 0);
        page.changes.put(item, tuple);
        // Pruned tuples are not followed, so they can pile up.
        if (page.changedBytes > 2 * Pages.SIZE) {
            forget(block);
            page(block).changes.put(item, tuple);
            page(block).changedBytes = size(tuple);
        }
    }

    private static int size(Optional<byte[]> tuple) {
        return tuple.map(bytes -> bytes.length).orElse(0) + 32;
    }

    void putImage(BlockReference block) {
        forget(block);
        block.image()
                .restore()
                .filter(image -> Pages.isSane(image) && Pages.special(image) == Pages.SIZE)
                .ifPresent(image -> page(block).image = image);
    }

    void forget(BlockReference block) {
        pages.remove(new Key(block));
    }

    void forgetAll() {
        pages.clear();
    }

    private Page page(BlockReference block) {
        Page page = pages.computeIfAbsent(new Key(block), _ -> new Page());
        if (pages.size() > MAX_PAGES) {
            pages.pollFirstEntry();
        }
        return page;
    }
}
