package pagedyno.cli;

import java.util.Optional;
import java.util.function.DoublePredicate;
import pagedyno.harness.result.Failure;

/** Reads the percentage of a flag, with or without its sign. */
final class Percentages {
    private Percentages() {}

    static double parse(String flag, String text) {
        return parse(flag, text, _ -> true, "a percentage of 0 or more");
    }

    /** {@code expected} says in words what {@code allowed} allows. */
    static double parse(String flag, String text, DoublePredicate allowed, String expected) {
        return Optional.of(text)
                .filter(number -> number.matches("(\\d{1,9}(\\.\\d*)?|\\.\\d+)%?"))
                .map(number -> Double.parseDouble(number.replace("%", "")))
                .filter(allowed::test)
                .orElseThrow(() -> Failure.usage(flag + " takes " + expected + ", not '" + text + "'"));
    }
}
