package pagedyno.harness.report;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import pagedyno.harness.result.Environment;
import pagedyno.harness.result.Json;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.Row;

/** What goes to standard output. */
public enum Format {
    TABLE,
    JSON,
    CSV,
    MARKDOWN,
    /** Plain text that a mailing list does not wrap, with all that a reader needs to repeat the run. */
    MAIL;

    private static final int WIDTH = 100;
    private static final int MAIL_WIDTH = 72;

    /** {@code json} is what the JSON format prints. Without {@code detail}, the formats for people show only the answer. */
    public String render(Object json, List<Section> sections, boolean detail) {
        return switch (this) {
            case JSON -> Json.text(json);
            case CSV -> Csv.of(sections);
            case MAIL -> sections.stream().map(section -> mail(section, detail)).collect(joining("\n"));
            case TABLE, MARKDOWN ->
                sections.stream().map(section -> prose(section, detail)).collect(joining("\n"));
        };
    }

    public String render(Table table) {
        return switch (this) {
            case MARKDOWN -> Markdown.table(table);
            case CSV -> Csv.of(table);
            case TABLE, MAIL, JSON -> TextTable.plain(table, width());
        };
    }

    private int width() {
        return this == MAIL ? MAIL_WIDTH : WIDTH;
    }

    /** Whether the output has a place for a run's notes. Otherwise they go to standard error. */
    public boolean showsRemarks() {
        return this != JSON && this != CSV;
    }

    private String prose(Section section, boolean detail) {
        return blocks(Stream.of(opening(section), code(section.lead().code()), body(section, detail)));
    }

    private static String blocks(Stream<String> parts) {
        return parts.filter(part -> !part.isBlank()).collect(joining("\n"));
    }

    private String opening(Section section) {
        List<String> parts = new ArrayList<>(
                List.of(paragraphs(section.heading()), paragraphs(section.lead().warnings())));
        parts.add(this == TABLE ? "" : paragraphs(section.conclusion()));
        section.lead().paragraphs().forEach(text -> parts.add(paragraphs(List.of(text))));
        return blocks(parts.stream());
    }

    /** Markdown's fence is longer than any run of its marks in the code. */
    private String code(List<String> lines) {
        String text = lines.stream().map(line -> line + "\n").collect(joining());
        if (this != MARKDOWN || text.isEmpty()) {
            return text.indent(4);
        }
        String fence = "```";
        while (text.contains(fence)) {
            fence += "`";
        }
        return fence + "sql\n" + text + fence + "\n";
    }

    private String body(Section section, boolean detail) {
        List<String> parts = new ArrayList<>();
        Set<Map.Entry<String, String>> explained = new HashSet<>();
        for (Table table : detail ? section.allTables() : section.tables()) {
            Map<String, String> legend = table.legend();
            legend.entrySet().removeIf(entry -> !explained.add(Map.entry(entry.getKey(), entry.getValue())));
            parts.add(render(table));
            parts.add(this == MARKDOWN ? Markdown.legend(legend) : TextTable.legend(legend, width()));
        }
        parts.add(paragraphs(section.remarks()));
        // A terminal shows the end of the output; whatever is read from the top has the conclusion there.
        parts.add(this == TABLE ? paragraphs(section.conclusion()) : "");
        return blocks(parts.stream());
    }

    private String paragraphs(List<String> texts) {
        return texts.stream()
                .map(text -> this == MARKDOWN ? Markdown.escape(text) + "  \n" : wrap(text, width()))
                .collect(joining());
    }

    private String mail(Section section, boolean detail) {
        Environment environment = section.run().environment();
        String versions = environment.libraries().entrySet().stream()
                .map(library -> library.getKey() + " " + library.getValue())
                .collect(joining("; "));
        String input = String.join(", ", Lists.distinct(section.run().rows(), Row::workload))
                + (environment.inputDigest() == null ? "" : "; digest " + environment.inputDigest());
        String text = body(section, detail)
                + "\nMachine: " + environment.cores() + " cores, " + environment.os()
                + "\nVersions: " + (section.run().comparesOnlyC() ? "" : "JDK " + environment.jdk() + "; ")
                + "pagedyno "
                + requireNonNullElse(environment.commit(), "of an unknown commit") + "; " + versions + "\nInput: "
                + input + "\nDate: " + environment.date() + "\nCommand:\n";
        // A shell joins the command's lines again, also within a word.
        return blocks(Stream.of(narrow(opening(section)), code(section.lead().code()), narrow(text)))
                + environment
                        .command()
                        .replaceAll("(.{1," + (MAIL_WIDTH - 2) + "}(?: |$)|.{" + (MAIL_WIDTH - 1) + "})", "$1\\\\\n")
                        .replaceFirst("\\\\\n$", "\n");
    }

    /** Breaks even a word that is too long. */
    private static String narrow(String text) {
        return text.lines()
                .map(line -> line.length() <= MAIL_WIDTH
                        ? line + "\n"
                        : wrap(line, MAIL_WIDTH).replaceAll(".{" + MAIL_WIDTH + "}(?=.)", "$0\n"))
                .collect(joining());
    }

    /** Breaks at spaces. A word that is longer than a line, such as a path, stays whole. */
    static String wrap(String text, int width) {
        return text.replace('\n', ' ').replaceAll("(.{1," + width + "}|\\S+)(?: +|$)", "$1\n");
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
