package pagedyno.harness;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** One value of a row's implementation, operation, workload or parameter, and how readily a run takes it. */
public record Choice(String value, Level level) {
    /** A row has the last level that any of its choices has. Naming a value on the command line makes it quick. */
    public enum Level {
        /** Timed in every run. */
        QUICK,
        /** Timed unless the run is quick. */
        TIMED,
        /** Verified and counted; timed only in a thorough run. */
        COUNTED,
        /** Taken only by name, or by {@code all}. */
        OFF
    }

    public static List<Choice> of(Level level, String... values) {
        return Arrays.stream(values).map(value -> new Choice(value, level)).toList();
    }

    /** The first value is the default, and the rest are off. */
    public static List<Choice> firstOf(String first, String... others) {
        return join(of(Level.QUICK, first), of(Level.OFF, others));
    }

    public static List<Choice> join(List<Choice> first, List<Choice> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
