package pagedyno.cli;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import pagedyno.bench.Suites;
import pagedyno.harness.Suite;
import pagedyno.harness.UsersClass;
import pagedyno.harness.compare.Pair;
import pagedyno.harness.compare.Side;
import pagedyno.harness.host.Progress;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Json;
import pagedyno.peer.users.UsersLibrary;

/** Reads what the user wants compared. */
record Sides(List<String> argumentsA, List<String> argumentsB, String cflags, Progress progress) {
    /** A name of the catalogues wins over a folder of that name, which {@code ./NAME} reaches. */
    Side parse(String text, List<String> jvmArguments) {
        if (UsersLibrary.isNamedBy(text) && !Files.isDirectory(Path.of(text))) {
            UsersLibrary library = UsersLibrary.build(Path.of(text), cflags, progress);
            return Side.Live.of(text, Suites.named("codec"), library.name(), jvmArguments);
        }
        String impl = text.split("@", 2)[0];
        boolean catalogued = Suites.all().stream()
                .anyMatch(suite -> suite.catalogue().find(impl).isPresent());
        if (!catalogued && (impl.contains("/") || Files.exists(Path.of(text)))) {
            return new Side.Stored(text, Json.read(Path.of(text)));
        }
        Suite suite = Suites.owning(impl)
                .orElseThrow(
                        () -> Failure.usage(
                                UsersClass.named(impl, Sides.class).isPresent()
                                        ? impl
                                                + " does not implement pagedyno.codec.BlockCodec, pagedyno.delta.DeltaCodec or pagedyno.chunk.Chunker"
                                        : "'" + text
                                                + "' is neither an implementation nor a stored run; `list` names the implementations"));
        Side.Live side = Side.Live.of(impl, suite, suite.implementation(impl).name(), jvmArguments);
        return impl.equals(text) ? side : side.at(text.substring(impl.length() + 1), progress);
    }

    /** Pairs each implementation at a revision with itself in this build.  */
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
        return names.stream()
                .map(name -> new Pair(
                        Side.Live.of(name, suite, name, argumentsA).at(revision, progress),
                        Side.Live.of(name, suite, name, argumentsB)))
                .toList();
    }
}
