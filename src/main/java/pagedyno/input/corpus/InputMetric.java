package pagedyno.input.corpus;

import pagedyno.harness.result.Metric;

/** What was left out of a user's files. */
public enum InputMetric implements Metric {
    DAMAGED_PAGES,
    FORK_FILES,
    LEFT_OUT_BYTES,
    OTHER_FILES,
    UNREADABLE_FILES,
    ZERO_PAGES
}
