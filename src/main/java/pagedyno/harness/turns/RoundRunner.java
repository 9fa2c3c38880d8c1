package pagedyno.harness.turns;

import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import pagedyno.harness.profile.Profile;
import pagedyno.harness.profile.Sampler;

/** Runs the rows of a round. Its tests have one without a clock. */
public interface RoundRunner {
    /** Shares out the rows of a round among its groups. The rows of a group take turns with each other. */
    List<List<RowSpec>> groups(Collection<RowSpec> specs, Consumer<String> notes);

    /** Returns a reply from each of the group's JVMs. */
    List<Reply> run(List<RowSpec> group);

    /** Profiles a row in a JVM of its own, so that sampling never touches a timing. */
    Profile sample(RowSpec spec, Sampler sampler);
}
