package pagedyno.harness.jars;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.Serializable;
import java.lang.classfile.ClassFile;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import pagedyno.harness.guest.Declared;
import pagedyno.harness.guest.Host;
import pagedyno.harness.guest.Line;
import pagedyno.harness.guest.Lister;
import pagedyno.harness.guest.TurnProfiler;
import pagedyno.harness.host.Digests;
import pagedyno.harness.host.Fork;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.host.Mark;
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
    private static final int MAJOR_VERSION_AT = 7;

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

    Lister.Contents contents() {
        try (Fork lister = start(Lister.class, "", Mark.LIMIT_SECONDS)) {
            return await(lister, lister::receive);
        } catch (Fork.Broken e) {
            throw e.log.contains("NoClassDefFoundError: org/openjdk/jmh")
                    ? new Failure(path + ": holds no JMH; give its libraries with --classpath")
                    : e;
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
            Manifest manifest = requireNonNullElse(jar.getManifest(), new Manifest());
            String[] urls = StringUtils.split(
                    requireNonNullElse(manifest.getMainAttributes().getValue("Class-Path"), ""));
            return Arrays.stream(urls)
                    .map(url -> entry.resolveSibling(
                            requireNonNullElse(URI.create(url).getPath(), url)))
                    .toList();
        } catch (IOException | IllegalArgumentException noJar) {
            return List.of();
        }
    }

    /** Starts a JVM with the jar's JMH, which does little but wait. */
    Fork start(Class<?> main, Serializable order, long hangSeconds) {
        String temp = "-Djava.io.tmpdir=" + Jvms.scratch();
        List<String> flags = List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Djmh.ignoreLock=true", temp);
        String all = Jvms.classpath(Stream.concat(Stream.of(guestClasses()), classpath.stream()));
        return new Fork(flags, all, main, order, hangSeconds);
    }

    /** Its forks cannot say where they are, so they hang if a wait for them lasts too long. */
    <T> T await(Fork fork, Supplier<T> answer) {
        fork.mark.set(path.toString(), "", "", "");
        T given = answer.get();
        fork.mark.rest();
        return given;
    }

    /** They are marked as Java 17's, since a {@code @Fork} may name such a JVM. */
    private static synchronized Path guestClasses() {
        Path folder = Jvms.scratch().resolve("guest-" + ProcessHandle.current().pid());
        for (Class<?> outer : List.of(Host.class, Lister.class, Declared.class, Line.class, TurnProfiler.class)) {
            for (Class<?> type : outer.getNestMembers()) {
                String name = UsersLoader.fileOf(type.getName());
                if (!Files.exists(folder.resolve(name))) {
                    byte[] code = Resources.bytes(type, "/" + name);
                    code[MAJOR_VERSION_AT] = ClassFile.JAVA_17_VERSION;
                    WholeFiles.write(folder.resolve(name), code);
                }
            }
        }
        return folder;
    }
}
