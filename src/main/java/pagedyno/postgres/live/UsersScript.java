package pagedyno.postgres.live;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.Choice;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Failure;

/** The user's pgbench script and, unless it runs on pgbench's tables, the SQL that makes its own. */
public record UsersScript(Path script, @Nullable Path init) {
    static final List<Choice> WORKLOADS = Choice.firstOf("script");

    public UsersScript {
        for (Path file :
                Stream.concat(Stream.of(script), Stream.ofNullable(init)).toList()) {
            if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
                throw new Failure(file + ": " + (Files.exists(file) ? "not a file that can be read" : "no such file"));
            }
        }
    }

    /** Returns false where pgbench's tables are needed. */
    boolean load(Server server) {
        if (init != null) {
            var _ = withCopy(
                    server, init, copy -> server.client("psql", Stream.of("-f", copy), "-Xq", "-v", "ON_ERROR_STOP=1"));
        }
        return init != null;
    }

    /** In pgbench's own default protocol, for which a script was most likely written. */
    Trial run(Server server, Case variant, List<String> options) {
        return withCopy(
                server,
                script,
                copy -> Pgbench.run(
                        server,
                        variant.number("clients"),
                        variant.number("transactions"),
                        Stream.concat(
                                        options.stream(),
                                        Stream.of(
                                                "--protocol=simple",
                                                "--scale=" + variant.param("scale"),
                                                "--file=" + copy + "@1"))
                                .toList()));
    }

    /** A message names the user's file, where the programs saw a copy. */
    private static <T> T withCopy(Server server, Path file, Function<String, T> work) {
        String copy = server.cluster().workspace().adopt(file).toString();
        try {
            return work.apply(copy);
        } catch (Failure e) {
            throw new Failure(file + ": "
                    + String.valueOf(e.getMessage())
                            .replace("psql:" + copy + ":", "line ")
                            .replace(copy, file.toString()));
        }
    }
}
