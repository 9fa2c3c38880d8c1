package pagedyno.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.profile.AsyncProfiler;
import org.openjdk.jmh.runner.options.TimeValue;
import pagedyno.result.Case;
import pagedyno.result.Failure;
import pagedyno.result.WholeFiles;

/** Flame graphs from async-profiler. Each comes from a fork of its own, so sampling never touches a timing. */
public final class Profiles {
    /** Without these, a sample in inlined code is charged to the nearest safepoint. */
    public static final List<String> JVM_FLAGS = List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:+DebugNonSafepoints");

    private static final int SECONDS = 2;

    private final Path folder;
    private final Path library;

    public Profiles(Path folder) {
        WholeFiles.checkWritable(folder);
        this.folder = folder;
        this.library = unpackLibrary();
    }

    /** Names the sampling engine. ctimer needs neither perf events nor root. */
    public static String engine() {
        return isLinux() ? "ctimer" : "itimer";
    }

    public Path library() {
        return library;
    }

    Stacks sample(Case key, Path sample) {
        try {
            Path output = Files.createTempDirectory("profile-");
            String options =
                    "libPath=" + library + ";event=" + engine() + ";interval=1000000;output=collapsed;dir=" + output;
            Forks.run(
                    key,
                    Forks.options(key, sample, Effort.DEFAULT)
                            .measurementIterations(1)
                            .measurementTime(TimeValue.seconds(SECONDS))
                            .jvmArgsAppend(JVM_FLAGS.toArray(String[]::new))
                            .addProfiler(AsyncProfiler.class, options));
            try (Stream<Path> files = Files.walk(output)) {
                Optional<Path> collapsed = files.filter(Files::isRegularFile).findFirst();
                return Stacks.parse(collapsed.isPresent() ? Files.readString(collapsed.get(), UTF_8) : "");
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Writes a flame graph and its stacks under a name made of these words, and returns the graph's file. */
    public Path write(List<String> words, Stacks stacks, @Nullable Stacks baseline) {
        String title = String.join(" ", words);
        if (stacks.samples() == 0) {
            throw new Failure("async-profiler took no samples of " + title);
        }
        String name = String.join("-", words).replaceAll("[^\\w.=@-]", "_");
        WholeFiles.write(folder.resolve(name + ".collapsed"), stacks.collapsed());
        WholeFiles.write(folder.resolve(name + ".html"), stacks.flameGraph(title, baseline));
        return folder.resolve(name + ".html");
    }

    /** Returns how a page in a run's folder reaches a file. */
    public static String link(Path runFolder, Path file) {
        return runFolder
                .toAbsolutePath()
                .normalize()
                .relativize(file.toAbsolutePath().normalize())
                .toString();
    }

    private static Path unpackLibrary() {
        String architecture = System.getProperty("os.arch").equals("aarch64") ? "arm64" : "x64";
        String resource = (isLinux() ? "/linux-" + architecture : "/macos") + "/libasyncProfiler.so";
        try (InputStream in = requireNonNull(Profiles.class.getResourceAsStream(resource), resource)) {
            return Files.write(Files.createTempFile("libasyncProfiler", ".so"), in.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static boolean isLinux() {
        return System.getProperty("os.name").equals("Linux");
    }
}
