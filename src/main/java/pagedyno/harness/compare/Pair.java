package pagedyno.harness.compare;

import pagedyno.harness.result.Failure;

/** A baseline, and what is set against it. */
public record Pair(Side.Live a, Side.Live b) {
    public Pair {
        if (a.suite().getClass() != b.suite().getClass()) {
            throw Failure.usage(a.impl() + " and " + b.impl() + " belong to different suites");
        }
    }
}
