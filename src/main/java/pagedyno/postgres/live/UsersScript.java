package pagedyno.postgres.live;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Failure;

/** The user's pgbench script and, unless it runs on pgbench's tables, the SQL that makes its own. */
public record UsersScript(Path script, @Nullable Path init) {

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
            // In its own folder, where it finds the files that it names.
            Path file = init.toAbsolutePath();
            try {
                String psql = server.cluster().build().program("psql");
                String[] command = {
                    psql, "--port=" + Server.PRIMARY_PORT, "-Xq", "--set=ON_ERROR_STOP=1", "--file=" + file
                };
                var _ = server.cluster().workspace().runIn(requireNonNull(file.getParent()), command);
            } catch (Failure e) {
                throw new Failure(init + ": " + String.valueOf(e.getMessage()).replace("psql:" + file + ":", "line "));
            }
        }
        return init != null;
    }

    /** In pgbench's own default protocol, for which a script was most likely written. */
    Trial run(Server server, Case variant, List<String> options) {
        Path copy = server.cluster().workspace().adopt(script, UsersScript::withoutByteOrderMark);
        List<String> all = new ArrayList<>(options);
        all.addAll(List.of("--protocol=simple", "--scale=" + variant.param("scale"), "--file=" + copy + "@1"));
        // An application tries again after a serialization failure or a deadlock. An older pgbench ends with the
        // server's message.
        if (server.cluster().driver().major() >= 15) {
            all.addAll(List.of("--max-tries=1000", "--failures-detailed"));
        }
        try {
            return Pgbench.run(server, variant.number("clients"), variant.number("transactions"), all);
        } catch (Failure e) {
            throw new Failure(
                    script + ": " + String.valueOf(e.getMessage()).replace(copy.toString(), script.toString()));
        }
    }

    private static byte[] withoutByteOrderMark(byte[] text) {
        return new String(text, ISO_8859_1)
                .replaceFirst("^\u00EF\u00BB\u00BF", "")
                .getBytes(ISO_8859_1);
    }
}
