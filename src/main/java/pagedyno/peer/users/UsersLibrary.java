package pagedyno.peer.users;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.SymbolLookup;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import pagedyno.harness.host.Checkout;
import pagedyno.harness.host.Digests;
import pagedyno.harness.host.Exec;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.host.Progress;
import pagedyno.harness.host.Watchdog;
import pagedyno.harness.result.Failure;

/**
 * The user's C, as a shared library in the run's temporary folder. Every JVM of the run finds it there by its name.
 *
 * @param name the file's name; or its path, where that name would also fit another file
 * @param provenance the digest of the file, and how it was compiled
 */
public record UsersLibrary(String name, Path file, String provenance) {
    /** As PostgreSQL builds itself. The symbols bind within the library, as they would within a server. */
    private static final List<String> FLAGS = List.of("-O2", "-g", "-fno-strict-aliasing", "-fwrapv", "-DFRONTEND");

    /** For a file that has only one of pglz's functions, and names the strategy without defining it. */
    private static final String STRATEGIES = """
            static const int usual[] = {32, 0x7fffffff, 25, 1024, 128, 10}, always[] = {0, 0x7fffffff, 0, 0x7fffffff, 128, 6};
            __attribute__((weak)) const int *PGLZ_strategy_default = usual, *PGLZ_strategy_always = always;
            """;

    /** A JVM that our launcher did not start shares its temporary folder with earlier runs. */
    private static final Path FOLDER = Jvms.scratch()
            .resolve("users-c"
                    + (System.getProperty(Jvms.SHARED_TEMP) == null
                            ? "-" + ManagementFactory.getRuntimeMXBean().getStartTime() + "-"
                                    + ProcessHandle.current().pid()
                            : ""));

    private static final Pattern AT_A_REVISION = Pattern.compile("(.+?\\.c)@(.+)");
    private static final Map<Path, SymbolLookup> LOADED = new ConcurrentHashMap<>();

    public static boolean isNamedBy(String word) {
        return word.endsWith(".c")
                || word.endsWith(".so")
                || AT_A_REVISION.matcher(word).matches();
    }

    /** Returns the library that was built under this name, or else builds the file at this path. */
    public static UsersLibrary named(String name) {
        try {
            return Files.exists(stored(name, ".txt"))
                    ? new UsersLibrary(
                            name,
                            stored(name, ".so").toRealPath(),
                            Files.readAllLines(stored(name, ".txt")).getFirst())
                    : build(name, "", new Progress(System.err));
        } catch (IOException e) {
            throw Failure.of(FOLDER, e);
        }
    }

    /** Takes a path, which may end in {@code .c@REVISION}. What the compiler says is passed on as it is. */
    public static UsersLibrary build(String word, String cflags, Progress progress) {
        Matcher revised = AT_A_REVISION.matcher(word);
        boolean isOld = revised.matches() && !Files.exists(Path.of(word));
        Path given = Path.of(isOld ? revised.group(1) : word);
        try {
            String name = nameFor(given) + (isOld ? "@" + revised.group(2) : "");
            if (!Files.exists(stored(name, ".txt"))) {
                Path source = isOld ? Checkout.export(given, revised.group(2)) : given;
                String how = Digests.of(source);
                Files.createDirectories(FOLDER);
                if (source.toString().endsWith(".c")) {
                    how += ", " + compile(source, word, cflags, stored(name, ".so"), progress);
                } else {
                    Files.createSymbolicLink(stored(name, ".so"), source.toRealPath());
                }
                Files.writeString(stored(name, ".txt"), how + "\n" + source.toRealPath());
            }
            return named(name);
        } catch (IOException e) {
            throw Failure.of(given, e);
        }
    }

    private static String nameFor(Path source) throws IOException {
        Path name = requireNonNull(source.getFileName());
        Path record = stored(name.toString(), ".txt");
        boolean taken = (Files.exists(name) && Files.exists(source) && !Files.isSameFile(name, source))
                || (Files.exists(record)
                        && !Files.readString(record)
                                .endsWith("\n" + (Files.exists(source) ? source.toRealPath() : source)));
        return (taken ? source : name).toString();
    }

    private static Path stored(String name, String suffix) {
        return FOLDER.resolve(
                name.replaceAll(".*/|[^\\w.]", "") + "-" + Integer.toUnsignedString(name.hashCode()) + suffix);
    }

    private static String compile(Path source, String word, String cflags, Path library, Progress progress)
            throws IOException {
        String compiler = requireNonNullElse(System.getenv("PAGEDYNO_CC"), "cc");
        Exec version = Exec.run(new ProcessBuilder(compiler, "--version"));
        if (!version.succeeded()) {
            throw new Failure(source + ": there is no C compiler to build it: install gcc");
        }
        List<String> own = Arrays.stream(cflags.split("\\s+"))
                .filter(flag -> !flag.isEmpty())
                .toList();
        List<String> command = new ArrayList<>(List.of(compiler, "-shared", "-fPIC", "-o", library.toString()));
        command.addAll(FLAGS);
        command.add((source.toString().matches("[-@].*") ? "./" : "") + source);
        command.add(
                Files.writeString(FOLDER.resolve("strategies.c"), STRATEGIES).toString());
        command.addAll(own);
        // Headers that were configured against an older glibc, such as conda-forge's, still ask for this.
        Files.writeString(FOLDER.resolve("xlocale.h"), "#include <locale.h>\n");
        command.addAll(List.of("-idirafter", FOLDER.toString()));
        postgresFolder("PAGEDYNO_PG_INCLUDE", "--includedir-server").ifPresent(folder -> command.add("-I" + folder));
        postgresFolder("PAGEDYNO_PG_LIB", "--pkglibdir")
                .ifPresent(folder -> Stream.of("libpgcommon_shlib.a", "libpgport_shlib.a")
                        .map(folder::resolve)
                        .filter(Files::exists)
                        .forEach(archive -> command.add(archive.toString())));
        if (System.getProperty("os.name").equals("Linux")) {
            command.addAll(
                    List.of("-D_GNU_SOURCE", "-fno-semantic-interposition", "-Wl,-Bsymbolic", "-Wl,-z,defs", "-lm"));
        }
        Exec build = Exec.run(new ProcessBuilder(command));
        progress.quote(build.output().isEmpty() ? "" : build.output() + "\n");
        if (!build.succeeded()) {
            throw new Failure(word + ": does not compile");
        }
        return version.output().lines().findFirst().orElse(compiler) + ", "
                + Stream.concat(FLAGS.stream(), own.stream()).collect(joining(" "));
    }

    /** {@code run.sh} names what it found or installed. */
    private static Optional<Path> postgresFolder(String variable, String question) {
        if (System.getenv(variable) != null) {
            return Optional.of(Path.of(System.getenv(variable)));
        }
        Exec config = Exec.run(new ProcessBuilder("pg_config", question));
        return config.succeeded() ? Optional.of(Path.of(config.output())) : Optional.empty();
    }

    SymbolLookup symbols() {
        return LOADED.computeIfAbsent(file, _ -> load());
    }

    private SymbolLookup load() {
        Watchdog.mark(name, "being loaded");
        try {
            SymbolLookup symbols = SymbolLookup.libraryLookup(file, Arena.global());
            Dependencies.check(name, file);
            return symbols;
        } catch (IllegalArgumentException e) {
            throw new Failure(name + ": not a shared library that this machine can load");
        } finally {
            Watchdog.rest();
        }
    }
}
