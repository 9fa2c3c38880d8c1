package pagedyno.harness.compare;

import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import pagedyno.harness.result.Case;

/** The A or the B of a paired comparison. Its rows go by the name of B's implementation. */
interface Team {
    /** The rows that it is asked for. */
    Collection<Case> cases();

    /** Says why it cannot do a row. */
    Optional<String> problem(Case key);

    /** Verifies and sizes a row, where its kind of benchmark allows that. */
    Contest.Competitor enter(Case key);

    Stream<String> notes();

    Map<String, String> libraries();
}
