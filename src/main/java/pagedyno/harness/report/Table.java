package pagedyno.harness.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.result.NumberText;
import pagedyno.harness.result.Row;

/** Cells of text under headers. Each column says what it means, and every format prints that at the table. */
public record Table(String title, List<Column> columns, List<Line> lines) {
    /**
     * A header may have two lines.
     *
     * @param span stands above this column and its neighbours of the same span; may be empty
     * @param meaning is empty where the header says it all
     * @param isLabel whether it holds names; other columns hold figures, and align right
     */
    public record Column(String span, String header, String meaning, boolean isLabel) {
        public String name() {
            return header.replace("-\n", "-").replace('\n', ' ');
        }

        /** For formats that have no room for a span. */
        public String fullName() {
            return (span + " " + name()).strip();
        }
    }

    /** Neighbouring lines of one group stand under that heading, unless it is empty. */
    public record Line(String group, List<Cell> cells) {}

    /** The link leads from the run's folder to a flame graph. */
    public record Cell(String text, @Nullable String link) {}

    /** The meanings of the columns, by name. */
    public Map<String, String> legend() {
        Map<String, String> legend = new LinkedHashMap<>();
        columns.stream()
                .filter(column -> !column.meaning.isEmpty())
                .forEach(column -> legend.putIfAbsent(column.name(), column.meaning));
        return legend;
    }

    public List<List<Line>> groups() {
        return neighbours(lines, Line::group);
    }

    public List<List<Column>> spans() {
        return neighbours(columns, Column::span);
    }

    public boolean hasSpans() {
        return columns.stream().anyMatch(column -> !column.span.isEmpty());
    }

    public boolean hasLinks() {
        return lines.stream().flatMap(line -> line.cells.stream()).anyMatch(cell -> cell.link != null);
    }

    private static <T> List<List<T>> neighbours(List<T> items, Function<T, String> key) {
        List<List<T>> runs = new ArrayList<>();
        for (T item : items) {
            if (runs.isEmpty() || !key.apply(runs.getLast().getFirst()).equals(key.apply(item))) {
                runs.add(new ArrayList<>());
            }
            runs.getLast().add(item);
        }
        return runs;
    }

    /** Builds a table column by column, and drops the columns in which nothing was measured. */
    public static final class Builder<T> {
        private final List<T> items;
        private final List<Column> columns = new ArrayList<>();
        private final List<List<Cell>> cellsByColumn = new ArrayList<>();
        private Function<T, String> group = _ -> "";
        private String span = "";

        public Builder(List<T> items) {
            this.items = items;
        }

        public Builder<T> groupedBy(Function<T, String> heading) {
            group = heading;
            return this;
        }

        /** Holds for the columns that follow. */
        public Builder<T> span(String name) {
            span = name;
            return this;
        }

        public Builder<T> label(String header, Function<T, String> text) {
            return label(header, "", text);
        }

        public Builder<T> label(String header, String meaning, Function<T, String> text) {
            return add(new Column(span, header, meaning, true), item -> new Cell(text.apply(item), null));
        }

        public Builder<T> column(String header, String meaning, Function<T, String> text) {
            return linked(header, meaning, text, _ -> null);
        }

        public Builder<T> count(String header, String meaning, ToDoubleFunction<T> count) {
            return number(header, meaning, count, NumberText::count);
        }

        public Builder<T> share(String header, String meaning, ToDoubleFunction<T> fraction) {
            return number(header, meaning, fraction, NumberText::percent);
        }

        /** For a figure that is a percentage already. */
        public Builder<T> percent(String header, String meaning, ToDoubleFunction<T> percent) {
            return share(header, meaning, item -> percent.applyAsDouble(item) / 100);
        }

        public Builder<T> number(
                String header, String meaning, ToDoubleFunction<T> figure, DoubleFunction<String> format) {
            return column(header, meaning, item -> format.apply(figure.applyAsDouble(item)));
        }

        public Builder<T> linked(
                String header, String meaning, Function<T, String> text, Function<T, @Nullable String> link) {
            return add(new Column(span, header, meaning, false), item -> new Cell(text.apply(item), link.apply(item)));
        }

        public Builder<T> figures(Function<T, Row> row, Figure... figures) {
            for (Figure figure : figures) {
                column(figure.header(), figure.meaning(), row.andThen(figure.text()));
            }
            return this;
        }

        private Builder<T> add(Column column, Function<T, Cell> cell) {
            List<Cell> cells = items.stream().map(cell).toList();
            if (cells.stream().anyMatch(one -> !one.text.isEmpty() && !one.text.equals(NumberText.NONE))) {
                columns.add(column);
                cellsByColumn.add(cells);
            }
            return this;
        }

        public Table titled(String title) {
            List<Line> lines = new ArrayList<>();
            for (T item : items) {
                int line = lines.size();
                lines.add(new Line(
                        group.apply(item),
                        cellsByColumn.stream().map(cells -> cells.get(line)).toList()));
            }
            return new Table(title, columns, lines);
        }
    }
}
