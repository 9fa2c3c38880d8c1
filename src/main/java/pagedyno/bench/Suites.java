package pagedyno.bench;

import java.util.List;
import pagedyno.result.Failure;

/** Every suite, in the order in which {@code all} runs them. */
public final class Suites {
    public static final List<Suite> ALL = List.of(
            new CodecSuite(), new HashSuite(), new ChunkSuite(), new DeltaSuite(), new BufferSuite(), new HotSuite());

    private Suites() {}

    public static Suite named(String name) {
        return ALL.stream()
                .filter(suite -> suite.catalogue().suite().equals(name))
                .findFirst()
                .orElseThrow(() -> new Failure("there is no suite '" + name + "'"));
    }

    /** Returns the suite that has an implementation. Any other name can only be a user's codec. */
    public static Suite owning(String impl) {
        for (Suite suite : ALL) {
            if (suite.catalogue().find(impl).isPresent()) {
                return suite;
            }
        }
        return ALL.getFirst();
    }
}
