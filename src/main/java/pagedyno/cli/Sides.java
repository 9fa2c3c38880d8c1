package pagedyno.cli;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import pagedyno.bench.Suites;
import pagedyno.harness.compare.Pair;
import pagedyno.harness.compare.Revisions;
import pagedyno.harness.compare.Side;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.host.Progress;
import pagedyno.harness.jars.JmhJar;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Json;
import pagedyno.harness.result.Lists;
import pagedyno.harness.suite.Suite;
import pagedyno.harness.suite.UsersClass;
import pagedyno.peer.users.UsersLibrary;

/** Reads what the user wants compared. */
record Sides(List<Path> commonClasspath, Setting a, Setting b, String cflags, Progress progress) {
    /** What one side has of its own. */
    record Setting(List<Path> classpath, List<String> jvmArguments) {}

    /** Where either side has its own classes, each is told all of its own, and gets a JVM of its own by that flag. */
    private List<String> flags(Setting side) {
        String classpath = "-D" + Jvms.USERS_CLASSPATH + "="
                + Jvms.classpath(Stream.concat(side.classpath.stream(), commonClasspath.stream()));
        return a.classpath.isEmpty() && b.classpath.isEmpty()
                ? side.jvmArguments
                : Lists.concat(side.jvmArguments, List.of(classpath));
    }

    /** A name of the catalogues wins over a folder of that name, which {@code ./NAME} reaches. */
    Side parse(String text, Setting own) {
        Path path = Path.of(text);
        if (UsersLibrary.isNamedBy(text) && !Files.isDirectory(path)) {
            return Side.Live.of(
                    text,
                    Suites.named("codec"),
                    UsersLibrary.build(text, cflags, progress).name(),
                    flags(own));
        }
        String impl = text.split("@", 2)[0];
        boolean catalogued = Suites.all().stream()
                .anyMatch(suite -> suite.catalogue().find(impl).isPresent());
        if (!catalogued && JmhJar.isOne(path)) {
            return new Side.Jar(
                    text,
                    new JmhJar(path, Lists.concat(own.classpath, List.of(path), commonClasspath), own.jvmArguments));
        }
        if (text.endsWith(".jar")) {
            Optional<Path> benchmarks =
                    commonClasspath.stream().filter(JmhJar::isOne).findFirst();
            if (benchmarks.isPresent() && Files.exists(path)) {
                throw Failure.usage(
                        "%1$s holds no benchmarks, and %2$s does. To run those on two versions of a library: compare %2$s %2$s --a-classpath OLD.jar --b-classpath NEW.jar"
                                .formatted(path, benchmarks.orElseThrow()));
            }
            throw JmhJar.notOne(path);
        }
        if (!catalogued && (impl.contains("/") || Files.exists(path))) {
            return new Side.Stored(text, Json.read(path));
        }
        Suite suite = Suites.owning(impl)
                .orElseThrow(
                        () -> Failure.usage(
                                UsersClass.named(impl, Sides.class).isPresent()
                                        ? impl
                                                + " does not implement pagedyno.codec.BlockCodec, pagedyno.delta.DeltaCodec or pagedyno.chunk.Chunker"
                                        : "'" + text
                                                + "' is neither an implementation nor a stored run; `list` names the implementations"));
        Side.Live side = Side.Live.of(impl, suite, suite.implementation(impl).name(), flags(own));
        String revision = text.substring(text.indexOf('@') + 1);
        return impl.equals(text) ? side : side.at(revision, () -> Revisions.jar(revision, progress));
    }

    /** Pairs each implementation at a revision with itself in this build. */
    List<Pair> against(String revision, @Nullable String suiteName, List<String> impls) {
        Suite suite = (suiteName == null && !impls.isEmpty()
                        ? Suites.owning(impls.getFirst())
                        : Optional.<Suite>empty())
                .orElseGet(() -> Suites.named(requireNonNullElse(suiteName, "codec")));
        List<String> names = impls.isEmpty() || impls.contains("all")
                ? suite.catalogue().ourJava()
                : impls.stream()
                        .map(name -> suite.catalogue().get(name).name())
                        .distinct()
                        .toList();
        Path jar = Revisions.jar(revision, progress);
        return names.stream()
                .map(name -> new Pair(
                        Side.Live.of(name, suite, name, flags(a)).at(revision, () -> jar),
                        Side.Live.of(name, suite, name, flags(b))))
                .toList();
    }
}
