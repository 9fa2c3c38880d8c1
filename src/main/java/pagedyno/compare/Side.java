package pagedyno.compare;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import pagedyno.bench.Suites;
import pagedyno.harness.Suite;
import pagedyno.harness.UsersClass;
import pagedyno.host.Progress;
import pagedyno.peer.UsersLibrary;
import pagedyno.result.Failure;
import pagedyno.result.Json;
import pagedyno.result.Run;

/** One side of a comparison. */
public sealed interface Side {
    /** The side as the user wrote it. */
    String label();

    /**
     * An implementation to run.
     *
     * @param jar the build of a revision, or null for this one
     * @param jvmArguments the user's flags for its forks
     */
    record Live(String label, String impl, @Nullable Path jar, List<String> jvmArguments) implements Side {}

    record Stored(String label, Run run) implements Side {}

    /** A name of the catalogues wins over a folder of that name, which {@code ./NAME} reaches. */
    static Side parse(String text, List<String> jvmArguments, String cflags, Progress progress) {
        if (UsersLibrary.isNamedBy(text) && !Files.isDirectory(Path.of(text))) {
            return new Live(
                    text, UsersLibrary.build(Path.of(text), cflags, progress).name(), null, jvmArguments);
        }
        String impl = text.split("@", 2)[0];
        boolean catalogued = Suites.all().stream()
                .anyMatch(suite -> suite.catalogue().find(impl).isPresent());
        if (!catalogued && (impl.contains("/") || Files.exists(Path.of(text)))) {
            return new Stored(text, Json.read(Path.of(text)));
        }

        Suite suite = Suites.owning(impl)
                .orElseThrow(
                        () -> Failure.usage(
                                UsersClass.named(impl).isPresent()
                                        ? impl
                                                + " does not implement pagedyno.codec.BlockCodec, pagedyno.delta.DeltaCodec or pagedyno.chunk.Chunker"
                                        : "'" + text
                                                + "' is neither an implementation nor a stored run; `list` names the implementations"));
        String name = suite.implementation(impl).name();
        if (impl.equals(text)) {
            return new Live(text, name, null, jvmArguments);
        }
        String revision = text.substring(impl.length() + 1);
        Path jar = Revisions.jar(revision, progress);
        Revisions.problem(name, revision, jar).ifPresent(problem -> {
            throw new Failure(problem);
        });
        return new Live(text, name, jar, jvmArguments);
    }
}
