package pagedyno.harness.suite;

import static pagedyno.harness.result.NumberText.parseBytes;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Lists;

/**
 * Something that {@code --param} sets.
 *
 * @param expected the values that it takes, in words
 * @param normalizer gives the usual spelling of a value, or nothing for a wrong one
 * @param applies given an operation and a workload, whether their rows have this parameter
 */
public record Parameter(
        String name,
        String description,
        List<Choice> values,
        String expected,
        Function<String, Optional<String>> normalizer,
        BiPredicate<String, String> applies) {

    private static final int MAX_CASES = 20_000;

    /** One that all rows have. */
    public Parameter(
            String name,
            String description,
            List<Choice> values,
            String expected,
            Function<String, Optional<String>> normalizer) {
        this(name, description, values, expected, normalizer, (_, _) -> true);
    }

    public static Parameter oneOf(String name, String description, List<Choice> values) {
        List<String> allowed = Choice.values(values);
        return new Parameter(
                name, description, values, String.join(" or ", allowed), value -> Lists.find(allowed, value::equals));
    }

    public static Parameter number(String name, String description, int min, int max, List<Choice> values) {
        return new Parameter(name, description, values, "a whole number from " + min + " to " + max, value -> {
            int number = value.matches("\\d{1,9}") ? Integer.parseInt(value) : -1;
            return number >= min && number <= max ? Optional.of(String.valueOf(number)) : Optional.empty();
        });
    }

    /** A size as PostgreSQL writes it, such as {@code 20GB}. It keeps the spelling that it was given. */
    public static Parameter size(String name, String description, String min, String max, List<Choice> values) {
        Predicate<String> fits = size -> parseBytes(size) >= parseBytes(min) && parseBytes(size) <= parseBytes(max);
        return new Parameter(
                name,
                description,
                values,
                "a size from " + min + " to " + max,
                size -> fits.test(size) ? Optional.of(size) : Optional.empty());
    }

    public Parameter taking(String words, Function<String, Optional<String>> normalized) {
        return new Parameter(name, description, values, words, normalized, applies);
    }

    /** Rows have it only where the user gives it. */
    public Parameter optional() {
        return new Parameter(name, description, List.of(), expected, normalizer, applies);
    }

    public Parameter orWords(String... words) {
        return taking(
                expected + ", or " + String.join(" or ", words),
                value -> List.of(words).contains(value) ? Optional.of(value) : normalizer.apply(value));
    }

    public Parameter onlyFor(BiPredicate<String, String> opAndWorkload) {
        return new Parameter(name, description, values, expected, normalizer, opAndWorkload);
    }

    /** Returns what the user asked for, or else the defaults. */
    public List<Choice> choose(List<String> given) {
        return Choice.choose(given, values, this::normalized);
    }

    String normalized(String value) {
        return normalizer
                .apply(value)
                .orElseThrow(() -> Failure.usage("--param " + name + " takes " + expected + ", not '" + value + "'"));
    }

    public String explanation() {
        String defaults = String.join(",", Choice.values(choose(List.of())));
        return description + "; " + expected + (defaults.isEmpty() ? "" : "; default " + defaults);
    }

    /** Returns every combination of their values, which are those that were given or else the defaults. */
    public static Map<SortedMap<String, String>, Choice.Level> settings(
            List<Parameter> parameters, Map<String, List<String>> given) {
        Map<SortedMap<String, String>, Choice.Level> settings = Map.of(new TreeMap<>(), Choice.Level.QUICK);
        for (Parameter parameter : parameters) {
            List<Choice> values = parameter.choose(given.getOrDefault(parameter.name, List.of()));
            if ((long) settings.size() * values.size() > MAX_CASES) {
                throw Failure.usage("the parameters make more than " + MAX_CASES + " combinations");
            }
            Map<SortedMap<String, String>, Choice.Level> wider = new LinkedHashMap<>();
            settings.forEach((setting, level) -> {
                for (Choice value : values) {
                    SortedMap<String, String> next = new TreeMap<>(setting);
                    next.put(parameter.name, value.value());
                    wider.put(next, Collections.max(List.of(level, value.level())));
                }
            });
            settings = values.isEmpty() ? settings : wider;
        }
        return settings;
    }
}
