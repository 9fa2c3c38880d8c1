package pagedyno.report;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import pagedyno.result.NumberText;

/**
 * Cells of text under headers, which may have two lines.
 *
 * @param labelColumns how many leading columns hold names; the rest hold figures, and align right
 */
public record Table(String title, List<String> headers, int labelColumns, List<List<String>> rows) {
    public static final int WIDTH = 100;

    /** Builds a table column by column, and drops the columns in which nothing was measured. */
    public static final class Builder<T> {
        private final List<T> items;
        private final List<String> headers = new ArrayList<>();
        private final List<List<String>> columns = new ArrayList<>();
        private int labelColumns;

        public Builder(List<T> items) {
            this.items = items;
        }

        public Builder<T> label(String header, Function<T, String> cell) {
            column(header, cell);
            labelColumns = columns.size();
            return this;
        }

        public Builder<T> column(String header, Function<T, String> cell) {
            List<String> cells = items.stream().map(cell).toList();
            if (cells.stream().anyMatch(text -> !text.isEmpty() && !text.equals(NumberText.NONE))) {
                headers.add(header);
                columns.add(cells);
            }
            return this;
        }

        public Table titled(String title) {
            List<List<String>> rows = IntStream.range(0, items.size())
                    .mapToObj(row ->
                            columns.stream().map(column -> column.get(row)).toList())
                    .toList();
            return new Table(title, headers, labelColumns, rows);
        }
    }

    /** The columns that do not fit go into further tables below, each with the first column again. */
    String text(int width) {
        StringJoiner parts = new StringJoiner("\n", Format.wrap(title, width), "");
        List<Integer> columns = new ArrayList<>(List.of(0));
        int first = Math.min(width(0), width / 4);
        for (int column = 1, used = first; column < headers.size(); used += 1 + width(column++)) {
            if (columns.size() > 1 && used + 1 + width(column) > width) {
                parts.add(only(columns).block(width));
                columns = new ArrayList<>(List.of(0));
                used = first;
            }
            columns.add(column);
        }
        return headers.isEmpty() ? "" : parts.add(only(columns).block(width)).toString();
    }

    private int width(int column) {
        return Stream.concat(headers.get(column).lines(), rows.stream().map(row -> row.get(column)))
                .mapToInt(String::length)
                .max()
                .orElse(0);
    }

    private Table only(List<Integer> columns) {
        return new Table(
                title,
                columns.stream().map(headers::get).toList(),
                (int) columns.stream().filter(column -> column < labelColumns).count(),
                rows.stream()
                        .map(row -> columns.stream().map(row::get).toList())
                        .toList());
    }

    private String block(int width) {
        List<List<String>> lines = new ArrayList<>();
        if (headers.stream().anyMatch(header -> header.contains("\n"))) {
            lines.add(headers.stream()
                    .map(h -> h.substring(0, Math.max(0, h.indexOf('\n'))))
                    .toList());
        }
        lines.add(headers.stream().map(h -> h.substring(h.indexOf('\n') + 1)).toList());
        int headerLines = lines.size();
        lines.addAll(rows);
        int[] widths = IntStream.range(0, headers.size()).map(this::width).toArray();
        int cells = IntStream.of(widths).sum();
        int gap = cells + 2 * (widths.length - 1) <= width ? 2 : 1;
        // Where even that is too wide, a long name gets a line to itself.
        widths[0] = Math.max(1, widths[0] - Math.max(0, cells + gap * (widths.length - 1) - width));
        lines.add(headerLines, IntStream.of(widths).mapToObj("-"::repeat).toList());
        return lines.stream().map(line -> line(line, widths, gap)).collect(joining());
    }

    private String line(List<String> cells, int[] widths, int gap) {
        StringJoiner line = new StringJoiner(" ".repeat(gap));
        for (int column = 0; column < widths.length; column++) {
            String cell = cells.get(column);
            int room = widths[column] - cell.length();
            if (room < 0) {
                line.add(cell + "\n" + " ".repeat(widths[column]));
            } else {
                line.add(column < labelColumns ? cell + " ".repeat(room) : " ".repeat(room) + cell);
            }
        }
        return line.toString().stripTrailing() + "\n";
    }

    String markdown() {
        String rule = "|" + "---|".repeat(labelColumns) + "---:|".repeat(headers.size() - labelColumns) + "\n";
        return "**" + escape(title) + "**\n\n" + markdownRow(headers) + rule
                + rows.stream().map(Table::markdownRow).collect(joining());
    }

    private static String markdownRow(List<String> cells) {
        return cells.stream().map(Table::escape).collect(joining(" | ", "| ", " |\n"));
    }

    public static String escape(String text) {
        return text.replace('\n', ' ').replaceAll("[\\\\|<>&*_`\\[\\]]", "\\\\$0");
    }
}
