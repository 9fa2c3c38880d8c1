package pagedyno.harness.result;

import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Grouping and joining that keep the order in which things first appear. */
public final class Lists {
    private Lists() {}

    public static <T, K> Map<K, List<T>> byKey(Collection<T> items, Function<? super T, K> key) {
        return items.stream().collect(groupingBy(key, LinkedHashMap::new, Collectors.toList()));
    }

    public static <T> List<List<T>> grouped(Collection<T> items, Function<? super T, Object> key) {
        return List.copyOf(byKey(items, key).values());
    }

    /** The first item of each group. */
    public static <T> List<T> oncePer(Collection<T> items, Function<? super T, Object> key) {
        return grouped(items, key).stream().map(List::getFirst).toList();
    }

    public static <T, K> List<K> distinct(Collection<T> items, Function<? super T, K> key) {
        return items.stream().<K>map(key).distinct().toList();
    }

    @SafeVarargs
    public static <T> List<T> concat(Collection<? extends T>... parts) {
        List<T> all = new ArrayList<>();
        for (Collection<? extends T> part : parts) {
            all.addAll(part);
        }
        return all;
    }

    /** The items of the first list that all others have too. */
    public static <T> List<T> common(List<List<T>> lists) {
        return lists.stream()
                .limit(1)
                .flatMap(List::stream)
                .filter(item -> lists.stream().allMatch(list -> list.contains(item)))
                .toList();
    }
}
