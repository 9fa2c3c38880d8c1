package pagedyno.report;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import pagedyno.result.Json;
import pagedyno.result.Run;

/** What goes to standard output. */
public enum Format {
    TABLE,
    JSON,
    CSV,
    MARKDOWN;

    public String render(Run run, List<Section> sections) {
        return switch (this) {
            case JSON -> Json.text(run);
            case CSV -> Csv.of(run);
            case TABLE ->
                sections.stream()
                        .map(section -> prose(section, Table::text, Format::wrap))
                        .collect(joining("\n"));
            case MARKDOWN ->
                sections.stream()
                        .map(section -> prose(section, Table::markdown, text -> Table.escape(text) + "\n"))
                        .collect(joining("\n"));
        };
    }

    public String render(Table table) {
        return this == MARKDOWN ? table.markdown() : this == CSV ? Csv.of(table.headers(), table.rows()) : table.text();
    }

    /** Whether the output has a place for a run's notes. Otherwise they go to standard error. */
    public boolean showsRemarks() {
        return this == TABLE || this == MARKDOWN;
    }

    private static String prose(Section section, Function<Table, String> table, UnaryOperator<String> paragraph) {
        List<String> parts =
                new ArrayList<>(section.tables().stream().map(table).toList());
        parts.add(paragraph.apply(section.legend()));
        // A remark can hold a path, and stays on one line.
        parts.add(section.remarks().stream()
                .map(remark -> paragraph.apply(remark).strip().replace('\n', ' ') + "\n")
                .collect(joining()));
        parts.add(section.findings().stream().map(paragraph).collect(joining()));
        return parts.stream().filter(part -> !part.isBlank()).collect(joining("\n"));
    }

    private static String wrap(String text) {
        return text.replaceAll("(.{1," + Table.WIDTH + "})(?: |$)", "$1\n");
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
