package pagedyno.harness.turns;

import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import pagedyno.harness.profile.Profile;
import pagedyno.harness.profile.Sampler;

/** A way to time rows. Its tests have one without a clock. */
public interface Stopwatch {
    /** Shares out the rows of a round among its heats. The rows of a heat take turns with each other. */
    List<List<Entrant>> heats(Collection<Entrant> entrants, Consumer<String> notes);

    /** Returns a reply from each of the heat's JVMs. */
    List<Reply> run(List<Entrant> heat);

    /** Profiles a row in a JVM of its own, so that sampling never touches a timing. */
    Profile sample(Entrant entrant, Sampler sampler);
}
