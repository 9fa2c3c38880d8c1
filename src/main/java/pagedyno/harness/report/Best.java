package pagedyno.harness.report;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import pagedyno.harness.result.NumberText;
import pagedyno.harness.result.Row;

/** The lines of a conclusion. One row names no best, and rows that cannot be told apart share their place. */
public final class Best {
    private static final int MOST_NAMES = 3;

    private Best() {}

    /** Such as "Fastest to compress: a (Java), 1.40x ±3% the speed of b", which comes next. The rows must have done the same work. */
    public static Optional<String> fastest(String title, List<Row> rows) {
        List<Row> ranked = rows.stream()
                .filter(row -> row.timed() && !row.neverSettled())
                .sorted(Comparator.comparingDouble(Row::cpuNanos))
                .toList();
        if (ranked.size() < 2) {
            return Optional.empty();
        }
        Row first = ranked.getFirst();
        List<Row> level = Rows.where(
                ranked,
                row -> row.equals(first)
                        || Rows.speed(first, row)
                                .filter(ratio -> ratio.low() > 1)
                                .isEmpty());
        return Optional.of(title + ": " + names(level)
                + (level.size() > 1
                        ? ", too close to tell apart."
                        : ", "
                                + NumberText.withMargin(
                                        Rows.speed(first, ranked.get(1)).orElseThrow()) + " the speed of "
                                + ranked.get(1).impl() + "."));
    }

    /** Such as "Smallest: a (Java), 28.5%." Rows whose figures print alike are level. */
    public static Optional<String> least(
            String title, List<Row> rows, ToDoubleFunction<Row> figure, Function<Row, String> text) {
        List<Row> each =
                Rows.grouped(rows, Row::impl).stream().map(List::getFirst).toList();
        if (each.size() < 2) {
            return Optional.empty();
        }
        String best = text.apply(Collections.min(each, Comparator.comparingDouble(figure)));
        return Optional.of(
                title + ": " + names(Rows.where(each, row -> text.apply(row).equals(best))) + ", " + best + ".");
    }

    private static String names(List<Row> rows) {
        if (rows.size() == 1) {
            return rows.getFirst().impl() + (rows.getFirst().inJava() ? " (Java)" : " (C)");
        }
        List<String> names = new ArrayList<>(rows.stream().map(Row::impl).toList());
        if (names.size() > MOST_NAMES) {
            names.subList(MOST_NAMES - 1, names.size()).clear();
            names.add(NumberText.count(rows.size() - names.size(), "other"));
        }
        String last = names.removeLast();
        return String.join(", ", names) + " and " + last;
    }

    @SafeVarargs
    public static List<String> lines(Optional<String>... lines) {
        List<String> present = new ArrayList<>();
        for (Optional<String> line : lines) {
            line.ifPresent(present::add);
        }
        return present;
    }
}
