package pagedyno.peer.users;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import pagedyno.harness.host.Exec;
import pagedyno.harness.host.Mapping;
import pagedyno.harness.result.Failure;

/**
 * The shared libraries that a user's library needs. A process loads only one library of each name, so where two differ,
 * the second user would silently run the first one's code.
 */
final class Dependencies {
    private static final Pattern FOUND = Pattern.compile("\\s*(\\S+) => (/.*) \\(0x\\p{XDigit}+\\)");
    private static final Pattern SYSTEM = Pattern.compile("/(usr/)?lib.*");

    /** By the name that is asked for. */
    private static final Map<String, Need> NEEDS = new HashMap<>();

    private record Need(String user, Path file) {}

    private Dependencies() {}

    /** Follows the loading of a library. {@code ldd} says what it would get if it were alone. */
    static synchronized void check(String user, Path library) {
        try {
            for (String line : Exec.run(new ProcessBuilder("ldd", library.toString()))
                    .output()
                    .lines()
                    .toList()) {
                Matcher found = FOUND.matcher(line);
                if (found.matches()) {
                    check(found.group(1), new Need(user, Path.of(found.group(2)).toRealPath()));
                }
            }
        } catch (IOException e) {
            throw Failure.of(library, e);
        }
    }

    private static void check(String name, Need need) throws IOException {
        Need first = NEEDS.computeIfAbsent(name, _ -> need);
        String remedy =
                ", and one JVM can load only one " + name + ": link it statically, or give each a name of its own";
        if (!first.file.equals(need.file)) {
            if (Files.mismatch(first.file, need.file) >= 0) {
                throw new Failure(
                        first.user + " needs " + first.file + ", but " + need.user + " needs " + need.file + remedy);
            }
        } else if (!SYSTEM.matcher(need.file.toString()).matches()
                && Mapping.all().stream().noneMatch(mapping -> mapping.file().equals(need.file.toString()))) {
            throw new Failure(need.user + " needs " + need.file + ", but another is loaded already" + remedy);
        }
    }
}
