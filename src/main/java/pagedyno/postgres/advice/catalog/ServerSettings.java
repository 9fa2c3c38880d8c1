package pagedyno.postgres.advice.catalog;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.result.NumberText;
import pagedyno.input.wal.Compression;
import pagedyno.postgres.advice.answer.Sql;

/** The settings of the server, as far as a catalogue tells them. */
public record ServerSettings(Map<String, String> values) {
    private static final String IN_RECOVERY = "in_recovery";
    private static final Pattern TIME = Pattern.compile("(\\d{1,9})(s|min|h|d)?");
    private static final Map<String, Long> SECONDS_IN = Map.of("s", 1L, "min", 60L, "h", 3600L, "d", 86_400L);

    public static ServerSettings of(@Nullable Catalog catalog) {
        ServerSettings server = new ServerSettings(catalog == null ? Map.of() : catalog.settings());
        // A standby's settings say nothing of the server that wrote the WAL.
        return server.isStandby() ? new ServerSettings(Map.of(IN_RECOVERY, "true")) : server;
    }

    public boolean isStandby() {
        return lists(IN_RECOVERY, "true");
    }

    private boolean lists(String name, String member) {
        return List.of(value(name).orElse("").split(",", -1)).contains(member);
    }

    private Optional<String> value(String name) {
        return Optional.ofNullable(values.get(name));
    }

    public Optional<Long> seconds(String name) {
        return value(name)
                .map(TIME::matcher)
                .filter(Matcher::matches)
                .map(time -> Long.parseLong(time.group(1))
                        * SECONDS_IN.getOrDefault(requireNonNullElse(time.group(2), "s"), 1L));
    }

    public Optional<Long> maxWalBytes() {
        return value("max_wal_size").map(NumberText::parseBytes).filter(bytes -> bytes > 0);
    }

    public Optional<Double> completionTarget() {
        return value("checkpoint_completion_target")
                .filter(text -> text.matches("[01](\\.\\d+)?"))
                .map(Double::valueOf);
    }

    public Optional<Compression> compression() {
        return value("wal_compression").flatMap(Compression::named);
    }

    /** False only where the server is known to be built without it. */
    public boolean mayHave(Compression method) {
        return value("compressions").isEmpty() || lists("compressions", method.toString());
    }

    /** Returns the statement; or a comment that says where to set it, where the server would refuse or ignore it. */
    public Sql set(String name, String value) {
        String assignment = name + " = '" + value + "'";
        Sql statement = Sql.set(name, value);
        if (isStandby()) {
            return Sql.comment("On the primary: " + statement.text() + " " + Sql.RELOAD.text());
        }
        if (lists("allow_alter_system", "off") || lists("on_command_line", name)) {
            return Sql.comment("ALTER SYSTEM cannot change this here. Set it where it is set now: " + assignment);
        }
        String owners = value("overrides_" + name).orElse(null);
        if (owners != null) {
            return Sql.comment(name + " has a value of its own for " + owners
                    + ", which overrides ALTER SYSTEM. Change it with ALTER DATABASE or ALTER ROLE: SET " + assignment);
        }
        return lists("forbidden", name)
                ? Sql.comment(
                        "This role may not run ALTER SYSTEM. Set it as a superuser, or in your provider's parameters: "
                                + assignment)
                : statement;
    }
}
