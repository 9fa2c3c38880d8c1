package pagedyno.harness.jars;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.lang.classfile.ClassFile;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import pagedyno.harness.guest.Declared;
import pagedyno.harness.guest.Host;
import pagedyno.harness.guest.Line;
import pagedyno.harness.guest.Lister;
import pagedyno.harness.guest.TurnProfiler;
import pagedyno.harness.host.Digests;
import pagedyno.harness.host.Exec;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.host.Resources;
import pagedyno.harness.host.UsersLoader;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.WholeFiles;

/**
 * A jar or folder of JMH benchmarks, which is only read.
 *
 * @param classpath all of it, in order, with the jar
 * @param jvmArguments the user's flags, which follow those of its {@code @Fork}
 */
public record JmhJar(Path path, List<Path> classpath, List<String> jvmArguments) {
    private static final String LIST = "META-INF/BenchmarkList";
    private static final int MAJOR_VERSION_AT = 6;

    /** What a jar holds. */
    public record Contents(String jmhVersion, List<Declared> benchmarks) {}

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
            Exec host = Exec.run(java(Lister.class, file));
            if (!host.succeeded()) {
                throw new Failure(path + ": "
                        + (host.output().contains("NoClassDefFoundError: org/openjdk/jmh")
                                ? "holds no JMH; give its libraries with --classpath"
                                : ForkLog.complaint(host.output()).orElse(host.lastLine())));
            }
            try (ObjectInputStream in = new ObjectInputStream(Files.newInputStream(file))) {
                return new Contents((String) in.readObject(), (List<Declared>) in.readObject());
            }
        } catch (IOException | ClassNotFoundException e) {
            throw new Failure(path + ": " + Failure.rootCause(e));
        }
    }

    /** Each entry of its class path with its digest, also those that a manifest or a star adds. */
    public Map<String, String> digests() {
        Map<String, String> digests = new LinkedHashMap<>();
        Deque<Path> open =
                new ArrayDeque<>(classpath.stream().flatMap(Jvms::expanded).toList());
        while (!open.isEmpty()) {
            Path entry = open.removeFirst().normalize();
            if (Files.exists(entry) && !digests.containsKey(entry.toString())) {
                digests.put(entry.toString(), Digests.of(entry));
                namedByManifest(entry).reversed().forEach(open::addFirst);
            }
        }
        return digests;
    }

    private static List<Path> namedByManifest(Path entry) {
        try (JarFile jar = new JarFile(entry.toFile())) {
            return Stream.ofNullable(jar.getManifest())
                    .flatMap(manifest ->
                            Stream.ofNullable(manifest.getMainAttributes().getValue("Class-Path")))
                    .flatMap(Pattern.compile(" +")::splitAsStream)
                    .filter(url -> !url.isEmpty())
                    .map(url -> entry.resolveSibling(
                            requireNonNullElse(URI.create(url).getPath(), url)))
                    .toList();
        } catch (IOException | IllegalArgumentException noJar) {
            return List.of();
        }
    }

    /** A JVM with the jar's JMH, which does little but wait. */
    ProcessBuilder java(Class<?> main, Path argument) {
        return new ProcessBuilder(
                Jvms.java(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Djmh.ignoreLock=true",
                "-Djava.io.tmpdir=" + Jvms.scratch(),
                "-cp",
                Jvms.classpath(Stream.concat(classpath.stream(), Stream.of(guestClasses()))),
                main.getName(),
                argument.toString());
    }

    /** They are marked as Java 17's, since a {@code @Fork} may name such a JVM. */
    private static synchronized Path guestClasses() {
        Path folder = Jvms.scratch().resolve("guest-" + ProcessHandle.current().pid());
        for (Class<?> type : List.of(
                Host.class, Lister.class, Declared.class, Declared.Phase.class, Line.class, TurnProfiler.class)) {
            String name = UsersLoader.fileOf(type.getName());
            if (!Files.exists(folder.resolve(name))) {
                ByteBuffer code = ByteBuffer.wrap(Resources.bytes(type, "/" + name));
                WholeFiles.write(
                        folder.resolve(name),
                        code.putShort(MAJOR_VERSION_AT, (short) ClassFile.JAVA_17_VERSION)
                                .array());
            }
        }
        return folder;
    }
}
