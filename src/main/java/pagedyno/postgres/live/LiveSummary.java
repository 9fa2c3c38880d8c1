package pagedyno.postgres.live;

import java.util.SortedMap;

/** The top-level fields of a {@code live} run. {@code verdictOn} is the key of a {@link LiveMetric}. */
record LiveSummary(String experiment, SortedMap<String, String> settings, double thresholdPercent, String verdictOn) {}
