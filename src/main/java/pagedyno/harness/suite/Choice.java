package pagedyno.harness.suite;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Lists;

/** One value of a row's implementation, operation, workload or parameter, and how readily a run takes it. */
public record Choice(String value, Level level) {
    /** From the most important to the least. */
    public enum Level {
        /** Timed in every run. */
        QUICK,
        /** Timed unless the run is quick. */
        TIMED,
        /** Verified and counted unless the run is quick; timed only in a thorough run. */
        COUNTED,
        /** Taken only by name, or by {@code all}. */
        OFF
    }

    public static List<Choice> of(Level level, String... values) {
        return of(level, List.of(values));
    }

    public static List<Choice> of(Level level, List<String> values) {
        return values.stream().map(value -> new Choice(value, level)).toList();
    }

    public static List<String> values(List<Choice> choices) {
        return choices.stream().map(Choice::value).toList();
    }

    /** The first value is the default, and the rest are off. */
    public static List<Choice> firstOf(String first, String... others) {
        return Lists.concat(of(Level.QUICK, first), of(Level.OFF, others));
    }

    /** Returns what the user named, which every run times, or else the defaults. {@code check} refuses a wrong value. */
    public static List<Choice> choose(List<String> given, List<Choice> choices, UnaryOperator<String> check) {
        if (given.isEmpty()) {
            return Lists.where(choices, choice -> choice.level != Level.OFF);
        }
        return given.stream()
                .flatMap(value ->
                        value.equals("all") ? choices.stream().map(Choice::value) : Stream.of(check.apply(value)))
                .distinct()
                .map(value -> new Choice(value, Level.QUICK))
                .toList();
    }

    /** The same, for a flag that takes only the listed values. */
    public static List<Choice> choose(String flag, List<String> given, List<Choice> choices) {
        List<String> values = values(choices);
        return choose(given, choices, value -> {
            if (!values.contains(value)) {
                throw Failure.usage(flag + " takes " + String.join(", ", values) + " or all, not '" + value + "'");
            }
            return value;
        });
    }
}
