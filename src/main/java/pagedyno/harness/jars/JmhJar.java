package pagedyno.harness.jars;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import pagedyno.harness.guest.Host;
import pagedyno.harness.guest.Line;
import pagedyno.harness.guest.Listed;
import pagedyno.harness.guest.TurnProfiler;
import pagedyno.harness.host.Exec;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.host.Resources;
import pagedyno.harness.host.UsersLoader;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.WholeFiles;

/**
 * A jar or folder of JMH benchmarks, which is only read.
 *
 * @param classpath all of it, in order, with the jar
 * @param jvmArguments the user's flags, which follow those of its {@code @Fork}
 */
public record JmhJar(Path path, List<Path> classpath, List<String> jvmArguments) {
    private static final String LIST = "META-INF/BenchmarkList";

    /** What a jar holds. */
    public record Contents(String jmhVersion, List<Listed> benchmarks) {}

    public static boolean isOne(Path path) {
        if (Files.isDirectory(path)) {
            return Files.exists(path.resolve(LIST));
        }
        try (JarFile jar = new JarFile(path.toFile())) {
            return jar.getEntry(LIST) != null;
        } catch (IOException noJar) {
            return false;
        }
    }

    /** Says what is wrong with a path that is none. */
    public static Failure notOne(Path path) {
        return new Failure(path
                + (Files.exists(path)
                        ? ": holds no JMH benchmarks: it is no jar or folder with " + LIST
                                + ", which javac writes only with -proc:full since JDK 23"
                        : ": no such file or folder"));
    }

    @SuppressWarnings("unchecked") // The host wrote it.
    public Contents contents() {
        try {
            Path file = Files.createTempFile("benchmarks-", "");
            Exec host = Exec.run(host(List.of("list", file.toString())));
            if (!host.succeeded()) {
                throw new Failure(path + ": "
                        + (host.output().contains("NoClassDefFoundError: org/openjdk/jmh")
                                ? "holds no JMH; give its libraries with --classpath"
                                : complaint(host.output()).orElse(host.lastLine())));
            }
            try (ObjectInputStream in = new ObjectInputStream(Files.newInputStream(file))) {
                return new Contents((String) in.readObject(), (List<Listed>) in.readObject());
            }
        } catch (IOException | ClassNotFoundException e) {
            throw new Failure(path + ": " + Failure.rootCause(e));
        }
    }

    /** The first line of a JVM's output that names an exception, or why it did not start. */
    static Optional<String> complaint(String output) {
        return output.lines()
                .map(line -> line.replaceFirst("^(# )?(Warmup )?Iteration +\\d+: |^Exception in thread \"\\w+\" ", ""))
                .filter(
                        line -> line.matches(
                                "([a-z]\\w*\\.)+[\\w$]*(Exception|Error|Throwable|Failure)\\b.*|(Error|Unrecognized|Invalid|Improperly) .*"))
                .map(line -> line.replaceFirst("^([a-z]\\w*\\.)+", ""))
                .findFirst();
    }

    /** The JVM that runs the jar's JMH, which only waits for its fork. */
    ProcessBuilder host(List<String> arguments) {
        return new ProcessBuilder(Lists.concat(
                List.of(
                        Jvms.java(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-Djmh.ignoreLock=true",
                        "-Djava.io.tmpdir=" + Jvms.scratch(),
                        "-cp",
                        Jvms.classpath(Stream.concat(classpath.stream(), Stream.of(guestClasses()))),
                        Host.class.getName()),
                arguments));
    }

    private static synchronized Path guestClasses() {
        Path folder = Jvms.scratch().resolve("guest-" + ProcessHandle.current().pid());
        for (Class<?> type : List.of(Host.class, Line.class, Listed.class, TurnProfiler.class)) {
            String name = UsersLoader.fileOf(type.getName());
            if (!Files.exists(folder.resolve(name))) {
                WholeFiles.write(folder.resolve(name), Resources.bytes(type, "/" + name));
            }
        }
        return folder;
    }
}
