package pagedyno.harness.report;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.NumberText;
import pagedyno.harness.result.Row;

/**
 * The lines of a conclusion, each for all sets of data in its rows. One row names no best, and rows that cannot be told
 * apart share their place.
 */
public final class Best {
    private static final int MOST_NAMES = 3;

    /** Who won on one set of data, and by how much. */
    private record Winner(Pairing pairing, String how, String where) {}

    /** {@code over} names the next in speed, if that was decided. */
    private record Pairing(String names, String over) {}

    private Best() {}

    /** Such as "Fastest to compress: a (Java), 1.40x ±3% the speed of b", which comes next. The rows must have one operation. */
    public static Optional<String> fastest(String title, List<Row> rows) {
        return line(title, rows, (set, where) -> {
            List<Row> ranked = set.stream()
                    .filter(row -> row.timed() && !row.neverSettled())
                    .sorted(Comparator.comparingDouble(Row::cpuNanos))
                    .toList();
            if (ranked.size() < 2) {
                return Optional.empty();
            }
            List<Row> unbeaten = Lists.where(ranked, row -> ranked.stream().noneMatch(other -> beats(other, row)));
            if (unbeaten.size() > 1) {
                return Optional.of(new Winner(new Pairing(names(unbeaten), ""), "too close to tell apart", where));
            }
            Row next = ranked.get(1);
            String lead =
                    NumberText.withMargin(Rows.speed(ranked.getFirst(), next).orElseThrow());
            return Optional.of(new Winner(new Pairing(names(unbeaten), next.impl()), lead, where));
        });
    }

    /** One round gives no interval, and so no winner. */
    private static boolean beats(Row winner, Row loser) {
        return Rows.speed(winner, loser).filter(ratio -> ratio.low() > 1).isPresent();
    }

    /** Such as "Smallest: a (Java), 28.5%." Rows whose figures print alike are level. */
    public static Optional<String> least(
            String title, List<Row> rows, ToDoubleFunction<Row> figure, Function<Row, String> text) {
        return line(title, rows, (set, where) -> {
            List<Row> each = Lists.oncePer(set, Row::impl);
            String best = text.apply(Collections.min(each, Comparator.comparingDouble(figure)));
            List<Row> level = Lists.where(each, row -> text.apply(row).equals(best));
            return each.size() < 2
                    ? Optional.empty()
                    : Optional.of(new Winner(new Pairing(names(level), ""), best, where));
        });
    }

    private static Optional<String> line(
            String title, List<Row> rows, BiFunction<List<Row>, String, Optional<Winner>> judge) {
        List<Case> cases = rows.stream().map(Row::key).toList();
        Function<Row, String> data = row -> row.key().label(cases);
        List<Winner> winners = Lists.grouped(rows, data::apply).stream()
                .flatMap(set -> judge.apply(set, data.apply(set.getFirst())).stream())
                .toList();
        if (winners.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(Lists.grouped(winners, Winner::pairing).stream()
                .map(Best::wins)
                .collect(joining("; ", title + ": ", ".")));
    }

    /** Such as "a (Java), against b: 2.0x with cut=4KB, 1.5x with cut=1MB". */
    private static String wins(List<Winner> same) {
        Pairing first = same.getFirst().pairing;
        String how = same.getFirst().how;
        boolean alike = same.stream().allMatch(one -> one.how.equals(how));
        String places = Lists.joined(same, one -> (alike ? "" : one.how + " with ") + one.where);
        if (alike) {
            return first.names + ", " + how + (first.over.isEmpty() ? "" : " the speed of " + first.over)
                    + (places.isEmpty() ? "" : " with " + places);
        }
        return first.names + (first.over.isEmpty() ? "" : ", against " + first.over) + ": " + places;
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
}
