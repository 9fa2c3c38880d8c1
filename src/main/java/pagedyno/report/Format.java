package pagedyno.report;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import pagedyno.result.Environment;
import pagedyno.result.Json;
import pagedyno.result.Row;
import pagedyno.result.Run;

/** What goes to standard output. */
public enum Format {
    TABLE,
    JSON,
    CSV,
    MARKDOWN,
    /** Plain text that a mailing list does not wrap, with all that a reader needs to repeat the run. */
    MAIL;

    private static final int MAIL_WIDTH = 72;

    public String render(Run run, List<Section> sections) {
        return switch (this) {
            case JSON -> Json.text(run);
            case CSV -> Csv.of(sections);
            case MAIL -> sections.stream().map(Format::mail).collect(joining("\n"));
            case TABLE ->
                sections.stream()
                        .map(section ->
                                prose(section, table -> table.text(Table.WIDTH), text -> wrap(text, Table.WIDTH)))
                        .collect(joining("\n"));
            case MARKDOWN ->
                sections.stream()
                        .map(section -> prose(section, Table::markdown, text -> Table.escape(text) + "\n"))
                        .collect(joining("\n"));
        };
    }

    public String render(Table table) {
        return this == MARKDOWN
                ? table.markdown()
                : this == CSV
                        ? Csv.of(table.headers(), table.rows())
                        : table.text(this == MAIL ? MAIL_WIDTH : Table.WIDTH);
    }

    /** Whether the output has a place for a run's notes. Otherwise they go to standard error. */
    public boolean showsRemarks() {
        return this != JSON && this != CSV;
    }

    private static String prose(Section section, Function<Table, String> table, UnaryOperator<String> paragraph) {
        List<String> parts =
                new ArrayList<>(section.tables().stream().map(table).toList());
        parts.addFirst(section.lead().stream()
                .map(entry -> paragraph.apply(entry.lines().findFirst().orElse(""))
                        + (entry.contains("\n")
                                ? "\n"
                                        + entry.substring(entry.indexOf('\n') + 1)
                                                .indent(4)
                                : ""))
                .collect(joining("\n")));
        parts.add(paragraph.apply(section.legend()));
        // A remark can hold a path, and stays on one line.
        parts.add(section.remarks().stream()
                .map(remark -> paragraph.apply(remark).strip().replace('\n', ' ') + "\n")
                .collect(joining()));
        parts.add(section.findings().stream().map(paragraph).collect(joining()));
        return parts.stream().filter(part -> !part.isBlank()).collect(joining("\n"));
    }

    private static String mail(Section section) {
        Environment environment = section.run().environment();
        String versions = environment.libraries().entrySet().stream()
                .map(library -> library.getKey() + " " + library.getValue())
                .collect(joining("; "));
        String input =
                section.run().rows().stream().map(Row::workload).distinct().collect(joining(", "))
                        + (environment.inputDigest() == null ? "" : "; digest " + environment.inputDigest());
        String text = prose(section, table -> table.text(MAIL_WIDTH), paragraph -> paragraph + "\n")
                + "\nProcessor: " + environment.cpu() + ", " + environment.cores() + " cores, " + environment.os()
                + "\nVersions: JDK " + environment.jdk() + "; pagedyno "
                + requireNonNullElse(environment.commit(), "of an unknown commit") + "; " + versions
                + "\nInput: " + input + "\nDate: " + environment.date() + "\nCommand:\n";
        // A shell joins the command's lines again, also within a word.
        return text.lines()
                        .map(line -> line.length() <= MAIL_WIDTH ? line + "\n" : wrap(line, MAIL_WIDTH))
                        .collect(joining())
                + environment
                        .command()
                        .replaceAll("(.{1," + (MAIL_WIDTH - 2) + "}(?: |$)|.{" + (MAIL_WIDTH - 1) + "})", "$1\\\\\n")
                        .replaceFirst("\\\\\n$", "\n");
    }

    /** Breaks at spaces, or within a word that is longer than a line. */
    static String wrap(String text, int width) {
        return text.replaceAll("(.{1," + width + "})(?: |$)|(.{" + width + "})", "$1$2\n");
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
