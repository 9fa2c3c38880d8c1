package pagedyno.harness.report;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A table in fixed-width text. */
final class TextTable {
    private static final String INDENT = "  ";

    private final Table table;
    private final int[] widths;

    private TextTable(Table table) {
        this.table = table;
        widths = IntStream.range(0, table.columns().size())
                .map(column -> Stream.concat(
                                table.columns().get(column).header().lines(),
                                table.lines().stream().map(line -> text(line, column)))
                        .mapToInt(String::length)
                        .max()
                        .orElse(0))
                .toArray();
    }

    private static String text(Table.Line line, int column) {
        return (column == 0 && !line.group().isEmpty() ? INDENT : "")
                + line.cells().get(column).text();
    }

    /** The columns that do not fit go into further tables below, each with the first column again. */
    static String plain(Table table, int width) {
        if (table.columns().isEmpty()) {
            return "";
        }
        TextTable text = new TextTable(table);
        return text.parts(width).stream()
                .map(columns -> text.block(columns, width))
                .collect(joining("\n", table.title().isEmpty() ? "" : Format.wrap(table.title(), width), ""));
    }

    /** The columns of a span stay together. */
    private List<List<Integer>> parts(int width) {
        List<List<Integer>> parts = new ArrayList<>();
        int first = Math.min(widths[0], width / 3);
        int used = first;
        parts.add(new ArrayList<>(List.of(0)));
        for (int column = 1, end; column < widths.length; column = end) {
            end = column + 1;
            while (end < widths.length && !span(column).isEmpty() && span(end).equals(span(column))) {
                end++;
            }
            int needed =
                    IntStream.range(column, end).map(next -> 1 + widths[next]).sum();
            if (parts.getLast().size() > 1 && used + needed > width) {
                parts.add(new ArrayList<>(List.of(0)));
                used = first;
            }
            IntStream.range(column, end).forEach(parts.getLast()::add);
            used += needed;
        }
        return parts;
    }

    private String span(int column) {
        return table.columns().get(column).span();
    }

    private String block(List<Integer> columns, int width) {
        int[] fitted = widths.clone();
        int cells = columns.stream().mapToInt(column -> widths[column]).sum();
        int gap = cells + 2 * (columns.size() - 1) <= width ? 2 : 1;
        // Where even that is too wide, a long name gets a line to itself.
        fitted[0] = Math.max(1, widths[0] - Math.max(0, cells + gap * (columns.size() - 1) - width));
        Function<IntFunction<String>, String> line = texts -> columns.stream()
                        .map(column -> pad(
                                texts.apply(column),
                                fitted[column],
                                table.columns().get(column).isLabel()))
                        .collect(joining(" ".repeat(gap)))
                        .stripTrailing()
                + "\n";
        IntFunction<String> header = column -> table.columns().get(column).header();
        StringBuilder text = new StringBuilder(spanLine(columns, fitted, gap))
                .append(line.apply(column -> header.apply(column).replaceFirst("\n?[^\n]*$", ""))
                        .replaceFirst("^\n", ""))
                .append(line.apply(column -> header.apply(column).replaceFirst(".*\n", "")));
        for (List<Table.Line> group : table.groups()) {
            String heading = group.getFirst().group();
            text.append(heading.isEmpty() ? "" : Format.wrap(heading, width));
            group.forEach(one -> text.append(line.apply(column -> text(one, column))));
        }
        return text.toString();
    }

    /** Such as "--- compress ---" above that span's columns. */
    private String spanLine(List<Integer> columns, int[] fitted, int gap) {
        StringJoiner line = new StringJoiner(" ".repeat(gap));
        for (int i = 0, room = 0; i < columns.size(); i++) {
            String span = span(columns.get(i));
            room += fitted[columns.get(i)] + gap;
            if (i + 1 == columns.size() || !span(columns.get(i + 1)).equals(span)) {
                int dashes = Math.max(0, room - gap - span.length() - 2);
                line.add(
                        span.isEmpty()
                                ? " ".repeat(room - gap)
                                : "-".repeat(dashes / 2) + " " + span + " " + "-".repeat(dashes - dashes / 2));
                room = 0;
            }
        }
        return line.toString().isBlank() ? "" : line.toString().stripTrailing() + "\n";
    }

    private static String pad(String text, int width, boolean alignsLeft) {
        if (text.length() > width) {
            return text + "\n" + " ".repeat(width);
        }
        return alignsLeft ? StringUtils.rightPad(text, width) : StringUtils.leftPad(text, width);
    }

    /** Names on the left, and their meanings beside them. */
    static String legend(Map<String, String> meanings, int width) {
        int indent = meanings.keySet().stream().mapToInt(String::length).max().orElse(0) + 2;
        StringBuilder text = new StringBuilder();
        meanings.forEach((name, meaning) -> text.append(name)
                .append(Format.wrap(meaning, width - indent).indent(indent).substring(name.length())));
        return text.toString();
    }
}
