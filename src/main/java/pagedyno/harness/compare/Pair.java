package pagedyno.harness.compare;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import pagedyno.harness.Effort;
import pagedyno.harness.Implementation;
import pagedyno.harness.RowPlan;
import pagedyno.harness.Selection;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Failure;

/** A baseline, and what is set against it. */
public record Pair(Side.Live a, Side.Live b) {
    public Pair {
        if (a.suite().getClass() != b.suite().getClass()) {
            throw Failure.usage(a.impl() + " and " + b.impl() + " belong to different suites");
        }
    }

    /** The rows of B that a default run would time, and that A has too. */
    List<Case> cases(Selection selection) {
        List<Case> ofA = cases(a, selection);
        return cases(b, selection).stream()
                .filter(key -> ofA.contains(key.withImpl(a.impl())))
                .toList();
    }

    static List<Case> cases(Side.Live side, Selection selection) {
        return RowPlan.of(side.suite(), selection.withImpls(List.of(side.impl()))).entrySet().stream()
                .filter(entry -> entry.getKey().impl().equals(side.impl()) && Effort.DEFAULT.times(entry.getValue()))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** The user's own code is verified against its format's peer before it is timed, as in a suite's run. */
    List<String> usersCode() {
        return Stream.of(a, b)
                .filter(side -> side.suite().implementation(side.impl()).has(Implementation.Origin.USERS))
                .map(Side.Live::impl)
                .distinct()
                .toList();
    }
}
