package pagedyno.harness.report;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Tables and text in Markdown, where the user's names stay text. */
final class Markdown {
    private Markdown() {}

    static String table(Table table) {
        StringBuilder text = new StringBuilder(table.title().isEmpty() ? "" : "**" + escape(table.title()) + "**\n\n")
                .append(row(table.columns().stream().map(Table.Column::fullName)))
                .append(table.columns().stream()
                        .map(column -> column.isLabel() ? "---|" : "---:|")
                        .collect(joining("", "|", "\n")));
        for (List<Table.Line> group : table.groups()) {
            if (!group.getFirst().group().isEmpty()) {
                text.append("| *" + escape(group.getFirst().group()) + "* |"
                        + " |".repeat(table.columns().size() - 1) + "\n");
            }
            group.forEach(line -> text.append(row(line.cells().stream().map(Table.Cell::text))));
        }
        return text.toString();
    }

    static String legend(Map<String, String> meanings) {
        return meanings.entrySet().stream()
                .map(entry -> "- " + escape(entry.getKey() + ": " + entry.getValue()) + "\n")
                .collect(joining());
    }

    private static String row(Stream<String> cells) {
        return cells.map(Markdown::escape).collect(joining(" | ", "| ", " |\n"));
    }

    static String escape(String text) {
        return text.replace('\n', ' ').replaceAll("[\\\\|<>&*_`\\[\\]]", "\\\\$0");
    }
}
