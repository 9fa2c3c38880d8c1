package pagedyno.postgres.advice.answer;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;
import java.util.regex.Pattern;

/** A statement or a comment for psql. It is never wrapped, and no name can break out of it. */
public record Sql(@JsonValue String text) {
    public static final Sql RELOAD = new Sql("SELECT pg_reload_conf();");

    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]");

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public Sql {}

    /** The value is one of ours. */
    public static Sql set(String setting, String value) {
        return new Sql("ALTER SYSTEM SET " + setting + " = '" + value + "';");
    }

    public static Sql comment(String text) {
        return new Sql(text.lines().map(line -> "-- " + printable(line)).collect(joining("\n")));
    }

    /** The name must be printable. */
    public static Sql connect(String database) {
        return new Sql("\\connect -reuse-previous=on " + quoted(connectionTo(database)));
    }

    /** As a quoted keyword, so that no name can pass for another host. */
    public static String connectionTo(String database) {
        return "dbname='" + database.replaceAll("['\\\\]", "\\\\$0") + "'";
    }

    /** A qualified name, on one line whatever it holds. */
    public static String name(String... parts) {
        return Arrays.stream(parts)
                .map(part -> part.equals(printable(part))
                        ? quoted(part)
                        : "U&" + quoted(printable(part.replace("\\", "\\\\"))))
                .collect(joining("."));
    }

    /** A string, on one line whatever it holds. */
    public static String literal(String text) {
        return "U&'" + printable(text.replace("\\", "\\\\")).replace("'", "''") + "'";
    }

    /** Makes a comment of a drop, which a stored run may hold, so that no pasted block drops an index. */
    public Sql harmless() {
        return text.startsWith("DROP ") ? comment(text) : this;
    }

    private static String quoted(String word) {
        return '"' + word.replace("\"", "\"\"") + '"';
    }

    /** Spells each control character as SQL does, such as {@code \\000A}. Sentences show names this way too. */
    public static String printable(String text) {
        return UNPRINTABLE
                .matcher(text)
                .replaceAll(
                        found -> String.format("\\\\%04X", (int) found.group().charAt(0)));
    }
}
