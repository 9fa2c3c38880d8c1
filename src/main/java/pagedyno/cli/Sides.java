package pagedyno.cli;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import pagedyno.bench.Suites;
import pagedyno.harness.compare.Revisions;
import pagedyno.harness.compare.StoredSide;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.host.Progress;
import pagedyno.harness.jars.JmhJar;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Json;
import pagedyno.harness.result.Lists;
import pagedyno.harness.run.Side;
import pagedyno.harness.run.SuiteSide;
import pagedyno.harness.suite.Selection;
import pagedyno.harness.suite.Suite;
import pagedyno.harness.suite.UsersClass;
import pagedyno.harness.turns.RowSpec;
import pagedyno.peer.users.UsersLibrary;

/** Reads what the user wants compared. */
record Sides(Selection selection, List<Path> commonClasspath, Setting a, Setting b, String cflags, Progress progress) {
    /** What one side has of its own. */
    record Setting(List<Path> classpath, List<String> jvmArguments) {}

    /** A name of the catalogues wins over a folder of that name, which {@code ./NAME} reaches. */
    private static boolean isCatalogued(String text) {
        return Suites.all().stream()
                .anyMatch(suite -> suite.catalogue().find(text.split("@", 2)[0]).isPresent());
    }

    /** Is empty for a side of another kind. */
    Optional<JmhJar> jar(String text, Setting own) {
        Path path = Path.of(text);
        if (!isCatalogued(text) && JmhJar.isOne(path)) {
            return Optional.of(
                    new JmhJar(path, Lists.concat(own.classpath, List.of(path), commonClasspath), own.jvmArguments));
        }
        if (!text.endsWith(".jar")) {
            return Optional.empty();
        }
        Optional<Path> benchmarks = Lists.find(commonClasspath, JmhJar::isOne);
        if (benchmarks.isPresent() && Files.exists(path)) {
            throw Failure.usage(
                    "%1$s holds no benchmarks, and %2$s does. To run those on two versions of a library: compare %2$s %2$s --a-classpath OLD.jar --b-classpath NEW.jar"
                            .formatted(path, benchmarks.orElseThrow()));
        }
        throw JmhJar.notOne(path);
    }

    Side parse(String text, Setting own) {
        Path path = Path.of(text);
        if (UsersLibrary.isNamedBy(text) && !Files.isDirectory(path)) {
            String impl = UsersLibrary.build(text, cflags, progress).name();
            return live(Suites.named("codec"), Map.of(impl, text), null, own);
        }
        String[] words = text.split("@", 2);
        if (!isCatalogued(text) && (words[0].contains("/") || Files.exists(path))) {
            return StoredSide.of(text, Json.read(path), selection);
        }
        Optional<Suite> suite = Suites.owning(words[0]);
        if (suite.isEmpty()) {
            throw Failure.usage(
                    UsersClass.named(words[0], Sides.class).isPresent()
                            ? words[0]
                                    + " does not implement pagedyno.codec.BlockCodec, pagedyno.delta.DeltaCodec or pagedyno.chunk.Chunker"
                            : "'" + text
                                    + "' is neither an implementation nor a stored run; `list` names the implementations");
        }
        String impl = suite.orElseThrow().implementation(words[0]).name();
        return live(suite.orElseThrow(), Map.of(impl, text), words.length > 1 ? words[1] : null, own);
    }

    /** Each implementation at a revision, and itself in this build. */
    List<Side> against(String revision, @Nullable String suiteName, List<String> impls) {
        Optional<Suite> owner =
                suiteName == null && !impls.isEmpty() ? Suites.owning(impls.getFirst()) : Optional.empty();
        Suite suite = owner.orElseGet(() -> Suites.named(requireNonNullElse(suiteName, "codec")));
        Map<String, String> old = new LinkedHashMap<>();
        Map<String, String> present = new LinkedHashMap<>();
        for (String name :
                impls.isEmpty() || impls.contains("all") ? suite.catalogue().ourJava() : impls) {
            old.put(suite.catalogue().get(name).name(), name + "@" + revision);
            present.put(name, name);
        }
        return List.of(live(suite, old, revision, a), live(suite, present, null, b));
    }

    /** Takes the label of each implementation. What a revision does not hold is refused before that is built. */
    private SuiteSide live(Suite suite, Map<String, String> labels, @Nullable String revision, Setting own) {
        labels.forEach((impl, label) -> {
            Optional<String> cause = suite.implementation(impl).whyNoRevisions(suite.layout());
            if (revision != null && cause.isPresent()) {
                throw new Failure(label + ": " + cause.orElseThrow());
            }
        });
        List<String> flags = new ArrayList<>(own.jvmArguments);
        // Where either side has its own classes, each is told all of its own, and gets a JVM of its own by that flag.
        if (!a.classpath.isEmpty() || !b.classpath.isEmpty()) {
            flags.add("-D" + Jvms.USERS_CLASSPATH + "="
                    + Jvms.classpath(Lists.concat(own.classpath, commonClasspath).stream()));
        }
        RowSpec.Build build = new RowSpec.Build(
                revision == null ? null : Revisions.jar(revision, progress).toString(), flags);
        return new SuiteSide(suite, selection.withImpls(List.copyOf(labels.keySet())), labels, build, progress);
    }
}
