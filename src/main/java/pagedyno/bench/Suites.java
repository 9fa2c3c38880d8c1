package pagedyno.bench;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Supplier;
import pagedyno.bench.buffer.BufferSuite;
import pagedyno.bench.chunk.ChunkSuite;
import pagedyno.bench.codec.CodecCatalogue;
import pagedyno.bench.codec.CodecSuite;
import pagedyno.bench.delta.DeltaSuite;
import pagedyno.bench.hash.HashSuite;
import pagedyno.bench.hot.HotSuite;
import pagedyno.harness.Suite;
import pagedyno.harness.UsersClass;
import pagedyno.result.Failure;

/** Every suite, in the order in which {@code all} runs them. */
public final class Suites {
    /** A fork makes only the one that it needs, once for each class loader. */
    private static final SequencedMap<String, Supplier<Suite>> BY_NAME = new LinkedHashMap<>();

    static {
        BY_NAME.put("codec", CodecSuite::new);
        BY_NAME.put("hash", HashSuite::new);
        BY_NAME.put("chunk", ChunkSuite::new);
        BY_NAME.put("delta", DeltaSuite::new);
        BY_NAME.put("buffer", BufferSuite::new);
        BY_NAME.put("hot", HotSuite::new);
    }

    private Suites() {}

    public static List<Suite> all() {
        return BY_NAME.values().stream().map(Supplier::get).toList();
    }

    public static Optional<Suite> find(String name) {
        return Optional.ofNullable(BY_NAME.get(name)).map(Supplier::get);
    }

    public static Suite named(String name) {
        return find(name)
                .orElseThrow(() -> Failure.usage(
                        "there is no suite '" + name + "'; there are " + String.join(", ", BY_NAME.keySet())));
    }

    /** Returns the suite whose catalogue has an implementation, or into which a user's class plugs. */
    public static Optional<Suite> owning(String impl) {
        if (CodecCatalogue.beyondTheList(impl)) {
            return find("codec");
        }
        Optional<UsersClass> users = UsersClass.named(impl);
        return all().stream()
                .filter(suite -> users.map(one -> suite.plugsIn(one.type()))
                        .orElse(suite.catalogue().find(impl).isPresent()))
                .findFirst();
    }
}
