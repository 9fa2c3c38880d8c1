package pagedyno.bench;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import pagedyno.bench.buffer.BufferSuite;
import pagedyno.bench.chunk.ChunkSuite;
import pagedyno.bench.codec.CodecCatalogue;
import pagedyno.bench.codec.CodecSuite;
import pagedyno.bench.delta.DeltaSuite;
import pagedyno.bench.hash.HashSuite;
import pagedyno.bench.hot.HotSuite;
import pagedyno.harness.result.Failure;
import pagedyno.harness.suite.Suite;
import pagedyno.harness.suite.UsersClass;

/** Every suite, in the order in which {@code all} runs them. */
public final class Suites {
    private Suites() {}

    public static List<Suite> all() {
        return List.of(
                new CodecSuite(),
                new HashSuite(),
                new ChunkSuite(),
                new DeltaSuite(),
                new BufferSuite(),
                new HotSuite());
    }

    public static Optional<Suite> find(String name) {
        return all().stream()
                .filter(suite -> suite.catalogue().suite().equals(name))
                .findFirst();
    }

    public static Suite named(String name) {
        return find(name)
                .orElseThrow(() -> Failure.usage("there is no suite '" + name + "'; there are "
                        + all().stream().map(suite -> suite.catalogue().suite()).collect(joining(", "))));
    }

    /** Returns the suite whose catalogue has an implementation, or into which a user's class plugs. */
    public static Optional<Suite> owning(String impl) {
        if (CodecCatalogue.beyondTheList(impl)) {
            return find("codec");
        }
        Optional<UsersClass> users = UsersClass.named(impl, Suites.class);
        return all().stream()
                .filter(suite -> users.map(one -> suite.plugsIn(one.type()))
                        .orElse(suite.catalogue().find(impl).isPresent()))
                .findFirst();
    }
}
