package pagedyno.input.corpus;

import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.result.NumberText;

/** Every byte of an input that gave no page, by cause. */
public final class LeftOut {
    /** Where the words end in a space, the first such file follows them. */
    enum Cause {
        ZERO_PAGE("all-zero page", "", InputMetric.ZERO_PAGES),
        DAMAGED_PAGE("torn or damaged page", "", InputMetric.DAMAGED_PAGES),
        SIDE_FORK("file", " of the fsm, vm or init fork", InputMetric.FORK_FILES),
        NO_PAGES("file", " without relation pages", InputMetric.OTHER_FILES),
        INCREMENTAL_HEADER("header", " of incremental files", null),
        WRAPPED("file", " whose pages lie among other bytes, as in a backup that needs a restore first ", null),
        TRAILER("trailer", " of other bytes after compressed data ", null),
        UNREAD_FORMAT("file", " in a form that is not read ", null),
        PARTIAL_PAGE("partial page", " where a length is no multiple of 8192 ", null),
        UNREADABLE("vanished or unreadable path", " ", InputMetric.UNREADABLE_FILES);

        private final String noun;
        private final String rest;
        private final @Nullable InputMetric metric;

        Cause(String noun, String rest, @Nullable InputMetric metric) {
            this.noun = noun;
            this.rest = rest;
            this.metric = metric;
        }
    }

    private final Map<Cause, Long> counts = new EnumMap<>(Cause.class);
    private final Map<Cause, String> examples = new EnumMap<>(Cause.class);
    private long bytes;

    void add(Cause cause, long count, long moreBytes, String example) {
        if (count > 0) {
            counts.merge(cause, count, Long::sum);
            examples.putIfAbsent(cause, example);
            bytes += moreBytes;
        }
    }

    void explain(Cause cause, String example) {
        examples.put(cause, example);
    }

    public Map<InputMetric, Number> metrics() {
        Map<InputMetric, Number> metrics = new EnumMap<>(Map.of(InputMetric.LEFT_OUT_BYTES, bytes));
        for (Cause cause : Cause.values()) {
            if (cause.metric != null) {
                metrics.put(cause.metric, counts.getOrDefault(cause, 0L));
            }
        }
        return metrics;
    }

    /** Says it in one line, or nothing. */
    public Optional<String> words() {
        StringJoiner parts = new StringJoiner("; ");
        counts.forEach((cause, count) -> parts.add(NumberText.count(count, cause.noun)
                + cause.rest
                + (cause.rest.endsWith(" ") ? "(" + examples.get(cause) + ")" : "")));
        return counts.isEmpty() ? Optional.empty() : Optional.of("left out " + parts);
    }
}
