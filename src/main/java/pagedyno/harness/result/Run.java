package pagedyno.harness.result;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonAnySetter;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What {@code summary.json} holds.
 *
 * @param notes what a reader must know about the input or the method
 * @param details further top-level fields, which only some commands write
 */
@JsonPropertyOrder({"format", "suite", "environment"})
public record Run(
        int format,
        String suite,
        Environment environment,
        List<Row> rows,
        List<Unavailable> unavailable,
        List<String> notes,
        @JsonAnyGetter @JsonAnySetter Map<String, Object> details) {

    public static final int FORMAT = 1;
    public static final String ALL = "all";

    public Run {
        requireNonNull(suite, "suite");
        requireNonNull(environment, "environment");
        rows = List.copyOf(rows);
        unavailable = List.copyOf(unavailable);
        notes = List.copyOf(notes);
    }

    public static Run of(
            String suite, Environment environment, List<Row> rows, List<Unavailable> unavailable, List<String> notes) {
        return new Run(FORMAT, suite, environment, rows, unavailable, notes, Map.of());
    }

    public Run withDetails(Map<String, Object> fields) {
        return new Run(format, suite, environment, rows, unavailable, notes, fields);
    }

    /** Reads them as the record that their command wrote. */
    public <T> T details(Class<T> type) {
        return Json.MAPPER.convertValue(details, type);
    }

    /** Joins the runs of several suites into one. */
    public static Run join(List<Run> parts) {
        Environment environment = parts.getFirst().environment;
        List<Row> rows = new ArrayList<>();
        List<Unavailable> unavailable = new ArrayList<>();
        List<String> notes = new ArrayList<>();
        for (Run part : parts) {
            environment = environment.with(part.environment.libraries(), environment.inputDigest());
            rows.addAll(part.rows);
            unavailable.addAll(part.unavailable);
            part.notes.forEach(note -> notes.add(part.suite + ": " + note));
        }
        return of(ALL, environment, rows, unavailable, notes);
    }

    /** Undoes {@link #join}. The first part lists all that was unavailable. */
    public List<Run> parts() {
        if (!suite.equals(ALL)) {
            return List.of(this);
        }
        List<Run> parts = new ArrayList<>();
        for (String name : Lists.distinct(rows, Row::suite)) {
            List<String> ownNotes = notes.stream()
                    .filter(note -> note.startsWith(name + ": "))
                    .map(note -> note.substring(name.length() + 2))
                    .toList();
            List<Row> ownRows = Lists.where(rows, row -> row.suite().equals(name));
            parts.add(of(name, environment, ownRows, parts.isEmpty() ? unavailable : List.of(), ownNotes));
        }
        return parts;
    }

    public Optional<Row> find(Case key) {
        return Lists.find(rows, row -> row.key().equals(key));
    }

    public List<Case> cases() {
        return rows.stream().map(Row::key).toList();
    }

    /** Then the JVM only makes the calls, and a reader need not hear of it. */
    public boolean comparesOnlyC() {
        return suite.equals("compare") && rows.stream().noneMatch(Row::inJava);
    }

    public Run withNote(String note) {
        return new Run(format, suite, environment, rows, unavailable, Lists.concat(List.of(note), notes), details);
    }

    /** How often its rows were timed. */
    public int rounds() {
        return rows.stream()
                .mapToInt(row -> row.forkCpuNanosPerOp().size())
                .max()
                .orElse(0);
    }

    /** The same run, marked as one that the user interrupted. */
    public Run cutShort() {
        Map<String, Object> marked = new LinkedHashMap<>(details);
        marked.put("cutShort", true);
        return withDetails(marked)
                .withNote("This run was cut short by an interrupt"
                        + (rounds() == 0 ? "" : ", after " + NumberText.count(rounds(), "round")) + ".");
    }
}
