package pagedyno.postgres.live;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import pagedyno.harness.host.Checkout;
import pagedyno.harness.host.Exec;
import pagedyno.harness.result.Failure;

/** An installed PostgreSQL. */
public record Build(Path bin, int major, String version) {
    private static final int OLDEST = 13;
    private static final int NEWEST = 19;

    /** The one that the user names or {@code run.sh} provides, or else that of {@code pg_config}. */
    public static Build find() {
        Optional<String> provided =
                Optional.ofNullable(System.getenv("PAGEDYNO_PG_BIN")).or(() -> Checkout.provided("postgres"));
        if (provided.isPresent()) {
            return at(Path.of(provided.get()));
        }
        Exec config = Exec.run(new ProcessBuilder("pg_config", "--bindir"));
        if (!config.succeeded()) {
            throw new Failure("PostgreSQL was not found: install postgresql with pg_config, or give --pg-bin DIR");
        }
        return at(Path.of(config.output()));
    }

    public static Build at(Path folder) {
        for (String program : List.of("postgres", "initdb", "pg_ctl", "psql", "pgbench")) {
            if (!Files.isExecutable(folder.resolve(program))) {
                throw new Failure(
                        folder + ": " + (Files.exists(folder) ? "holds no program " + program : "no such folder"));
            }
        }
        try {
            Path bin = folder.toRealPath();
            Exec answer = Exec.run(new ProcessBuilder(bin.resolve("postgres").toString(), "--version"));
            Matcher version = Pattern.compile("\\) ((\\d{1,4})\\S*)").matcher(answer.lastLine());
            if (!answer.succeeded() || !version.find()) {
                throw new Failure(folder + ": postgres does not run: " + answer.lastLine());
            }
            int major = Integer.parseInt(version.group(2));
            if (major < OLDEST || major > NEWEST) {
                throw new Failure(folder + ": PostgreSQL " + version.group(1) + " is not supported, only " + OLDEST
                        + " to " + NEWEST);
            }
            return new Build(bin, major, version.group(1));
        } catch (IOException e) {
            throw Failure.of(folder, e);
        }
    }

    public String program(String name) {
        return bin.resolve(name).toString();
    }
}
