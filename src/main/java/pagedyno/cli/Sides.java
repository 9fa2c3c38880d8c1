package pagedyno.cli;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import pagedyno.bench.Suites;
import pagedyno.harness.Suite;
import pagedyno.harness.UsersClass;
import pagedyno.harness.compare.Pair;
import pagedyno.harness.compare.Revisions;
import pagedyno.harness.compare.Side;
import pagedyno.harness.host.Progress;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Json;
import pagedyno.harness.result.Unavailable;
import pagedyno.peer.users.UsersLibrary;

/** Reads what the user wants compared. */
record Sides(List<String> argumentsA, List<String> argumentsB, String cflags, Progress progress) {
    /** A name of the catalogues wins over a folder of that name, which {@code ./NAME} reaches. */
    Side parse(String text, List<String> jvmArguments) {
        if (UsersLibrary.isNamedBy(text) && !Files.isDirectory(Path.of(text))) {
            UsersLibrary library = UsersLibrary.build(Path.of(text), cflags, progress);
            return new Side.Live(
                    text, Suites.named("codec"), library.name(), library.file().toString(), null, jvmArguments);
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
                                UsersClass.named(impl).isPresent()
                                        ? impl
                                                + " does not implement pagedyno.codec.BlockCodec, pagedyno.delta.DeltaCodec or pagedyno.chunk.Chunker"
                                        : "'" + text
                                                + "' is neither an implementation nor a stored run; `list` names the implementations"));
        Side.Live side = Side.Live.of(impl, suite, suite.implementation(impl).name(), jvmArguments);
        if (!impl.equals(text)) {
            String revision = text.substring(impl.length() + 1);
            side = side.at(revision, Revisions.jar(revision, progress));
        }
        side.problem().ifPresent(problem -> {
            throw new Failure(problem);
        });
        return side;
    }

    /** Pairs each implementation at a revision with itself in this build. Those that the revision lacks go into {@code leftOut}. */
    List<Pair> against(String revision, @Nullable String suiteName, List<String> impls, List<Unavailable> leftOut) {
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
        List<Pair> pairs = new ArrayList<>();
        for (String name : names) {
            Side.Live before = Side.Live.of(name, suite, name, argumentsA).at(revision, jar);
            before.problem()
                    .ifPresentOrElse(
                            problem -> leftOut.add(new Unavailable(name, problem)),
                            () -> pairs.add(new Pair(before, Side.Live.of(name, suite, name, argumentsB))));
        }
        if (pairs.isEmpty()) {
            throw new Failure(leftOut.getFirst().reason());
        }
        return pairs;
    }
}
