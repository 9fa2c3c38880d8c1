package pagedyno.report;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.IntStream;
import pagedyno.result.Words;

/**
 * Cells of text under headers, which may have two lines.
 *
 * @param labelColumns how many leading columns hold names; the rest hold figures, and align right
 */
public record Table(String title, List<String> headers, int labelColumns, List<List<String>> rows) {
    static final int WIDTH = 100;

    /** Builds a table column by column, and drops the columns in which nothing was measured. */
    static final class Builder<T> {
        private final List<T> items;
        private final List<String> headers = new ArrayList<>();
        private final List<List<String>> columns = new ArrayList<>();
        private int labelColumns;

        Builder(List<T> items) {
            this.items = items;
        }

        Builder<T> label(String header, Function<T, String> cell) {
            column(header, cell);
            labelColumns = columns.size();
            return this;
        }

        Builder<T> column(String header, Function<T, String> cell) {
            List<String> cells = items.stream().map(cell).toList();
            if (cells.stream().anyMatch(text -> !text.isEmpty() && !text.equals(Words.NONE))) {
                headers.add(header);
                columns.add(cells);
            }
            return this;
        }

        Table titled(String title) {
            List<List<String>> rows = IntStream.range(0, items.size())
                    .mapToObj(row ->
                            columns.stream().map(column -> column.get(row)).toList())
                    .toList();
            return new Table(title, headers, labelColumns, rows);
        }
    }

    String text() {
        List<List<String>> lines = new ArrayList<>();
        if (headers.stream().anyMatch(header -> header.contains("\n"))) {
            lines.add(headers.stream()
                    .map(h -> h.substring(0, Math.max(0, h.indexOf('\n'))))
                    .toList());
        }
        lines.add(headers.stream().map(h -> h.substring(h.indexOf('\n') + 1)).toList());
        int headerLines = lines.size();
        lines.addAll(rows);
        int[] widths = IntStream.range(0, headers.size())
                .map(column -> lines.stream()
                        .mapToInt(line -> line.get(column).length())
                        .max()
                        .orElse(0))
                .toArray();
        int cells = IntStream.of(widths).sum();
        int gap = cells + 2 * (widths.length - 1) <= WIDTH ? 2 : 1;
        // Where even that is too wide, a long name gets a line to itself.
        widths[0] = Math.max(1, widths[0] - Math.max(0, cells + gap * (widths.length - 1) - WIDTH));
        lines.add(headerLines, IntStream.of(widths).mapToObj("-"::repeat).toList());
        return title + "\n"
                + lines.stream().map(line -> line(line, widths, gap)).collect(joining());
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

    static String escape(String text) {
        return text.replace('\n', ' ').replaceAll("[\\\\|<>&*_`\\[\\]]", "\\\\$0");
    }
}
