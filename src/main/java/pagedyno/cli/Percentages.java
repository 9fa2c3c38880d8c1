package pagedyno.cli;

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
        boolean isNumber = text.matches("(\\d{1,9}(\\.\\d*)?|\\.\\d+)%?");
        double number = isNumber ? Double.parseDouble(text.replace("%", "")) : 0;
        if (!isNumber || !allowed.test(number)) {
            throw Failure.usage(flag + " takes " + expected + ", not '" + text + "'");
        }
        return number;
    }
}
