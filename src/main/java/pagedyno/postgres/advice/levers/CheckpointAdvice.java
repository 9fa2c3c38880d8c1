package pagedyno.postgres.advice.levers;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.Parameter;
import pagedyno.harness.result.Intervals;
import pagedyno.postgres.advice.answer.WalAnswer;
import pagedyno.postgres.advice.catalog.Catalog;
import pagedyno.postgres.advice.recompress.ImageSums;
import pagedyno.postgres.advice.tally.Cycles;

/** What starts the checkpoints, and how to space them out. */
public final class CheckpointAdvice {
    private static final String TIME = "checkpoint_timeout";
    private static final String SIZE = "max_wal_size";

    /** The least that {@code checkpoint_timeout} can be, and its default and its most. */
    private static final int SHORTEST_SECONDS = 30;

    private static final int USUAL_SECONDS = 300;
    private static final int LONGEST_SECONDS = 86_400;

    private static final Map<String, Integer> SECONDS_IN = Map.of("s", 1, "min", 60, "h", 3600, "d", 86_400);

    private CheckpointAdvice() {}

    public static WalAnswer.Checkpoints describe(Cycles cycles, Predictions predictions, @Nullable Catalog catalog) {
        List<WalAnswer.WhatIf> whatIf = Cycles.FACTORS.stream()
                .filter(cycles::reaches)
                .map(factor -> {
                    ImageSums going = cycles.going(factor);
                    return predictions.without(factor, going.images, null, going::bytesUnder);
                })
                .toList();
        if (cycles.checkpointCount() < 2) {
            return new WalAnswer.Checkpoints(
                    cycles.checkpointCount(), null, null, null, cycles.checkpointTimes(), whatIf);
        }
        double seconds = Intervals.median(cycles.distancesInSeconds());
        double bytes = Intervals.median(cycles.distancesInBytes());
        double timeSpread = spread(cycles.distancesInSeconds());
        boolean byTime = timeout(catalog)
                .map(timeout -> Math.abs(seconds - timeout) <= 0.05 * timeout)
                .orElse(seconds >= SHORTEST_SECONDS - 1 && timeSpread <= 0.03);
        // A checkpoint starts once the WAL has grown by about half of max_wal_size.
        boolean bySize = maxWalBytes(catalog)
                .map(most -> bytes > most / 4.0)
                .orElse(cycles.checkpointCount() > 2
                        && spread(cycles.distancesInBytes()) <= Math.min(0.1, Math.max(0.02, timeSpread)));
        return new WalAnswer.Checkpoints(
                cycles.checkpointCount(),
                seconds,
                Math.round(bytes),
                byTime ? TIME : bySize ? SIZE : null,
                cycles.checkpointTimes(),
                whatIf);
    }

    /** The median deviation from the median, over that. */
    private static double spread(List<Double> values) {
        double median = Intervals.median(values);
        return median <= 0
                ? 1
                : Intervals.median(values.stream()
                                .map(value -> Math.abs(value - median))
                                .toList())
                        / median;
    }

    private static Optional<Double> timeout(@Nullable Catalog catalog) {
        return setting(catalog, TIME)
                .map(Pattern.compile("(\\d{1,9})(s|min|h|d)")::matcher)
                .filter(Matcher::matches)
                .map(time -> Double.parseDouble(time.group(1)) * SECONDS_IN.getOrDefault(time.group(2), 1));
    }

    private static Optional<Long> maxWalBytes(@Nullable Catalog catalog) {
        return setting(catalog, SIZE).map(Parameter::bytes).filter(bytes -> bytes > 0);
    }

    static Optional<String> setting(@Nullable Catalog catalog, String name) {
        return Optional.ofNullable(catalog).map(known -> known.settings().get(name));
    }

    /** Raises what starts them, and the other setting where that would start them next. {@code left} is the share of the WAL that remains. */
    static List<String> statements(
            WalAnswer.Checkpoints checkpoints, int factor, double left, @Nullable Catalog catalog) {
        List<String> statements = new ArrayList<>();
        double seconds = factor * requireNonNullElse(checkpoints.medianSeconds(), (double) USUAL_SECONDS);
        if (TIME.equals(checkpoints.startedBy()) || seconds > timeout(catalog).orElse((double) USUAL_SECONDS)) {
            statements.add("ALTER SYSTEM SET " + TIME + " = '"
                    + Math.clamp(Math.round(seconds), SHORTEST_SECONDS, LONGEST_SECONDS) + "s';");
        }
        long needed = Math.round(2.0 * factor * left * (double) requireNonNullElse(checkpoints.medianWalBytes(), 0L));
        if (SIZE.equals(checkpoints.startedBy())
                || needed > maxWalBytes(catalog).orElse(1L << 30)) {
            statements.add("ALTER SYSTEM SET " + SIZE + " = '"
                    + Math.ceilDiv(Math.max(needed, maxWalBytes(catalog).orElse(0L)), 1 << 20) + "MB';");
        }
        return statements.isEmpty()
                ? List.of("-- No setting seems to start them: look for CHECKPOINT commands, backups or restarts.")
                : statements;
    }
}
