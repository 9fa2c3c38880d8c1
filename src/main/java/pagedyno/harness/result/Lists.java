package pagedyno.harness.result;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Choosing, grouping and joining that keep the order in which things first appear. */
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
        return lists.isEmpty()
                ? List.of()
                : where(lists.getFirst(), item -> lists.stream().allMatch(list -> list.contains(item)));
    }

    public static <T> List<T> where(Collection<T> items, Predicate<? super T> test) {
        return items.stream().filter(test).toList();
    }

    public static <T> Optional<T> find(Collection<T> items, Predicate<? super T> test) {
        return items.stream().filter(test).findFirst();
    }

    /** Their words, between commas. */
    public static <T> String joined(Collection<T> items, Function<? super T, String> words) {
        return items.stream().map(words).collect(joining(", "));
    }

    @SafeVarargs
    public static <T> List<T> present(Optional<T>... items) {
        List<T> present = new ArrayList<>();
        for (Optional<T> item : items) {
            item.ifPresent(present::add);
        }
        return present;
    }
}
