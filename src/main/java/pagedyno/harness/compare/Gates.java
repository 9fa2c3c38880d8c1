package pagedyno.harness.compare;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.jars.JarBenchmark;
import pagedyno.harness.result.Estimate;
import pagedyno.harness.result.NumberText;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.Run;
import pagedyno.harness.result.Verdict;

/**
 * What a comparison asks of every row: the smallest change that counts for a verdict, and the limits of the
 * {@code --fail-} flags. What was not compared meets none of those. A run stores these fields.
 */
@JsonInclude(Include.NON_NULL)
public record Gates(
        double thresholdPercent,
        @Nullable Double withinPercent,

        @JsonInclude(Include.NON_DEFAULT) @JsonSetter(nulls = Nulls.AS_EMPTY)
        boolean failIfSlower,

        @Nullable Double largerPercent,
        @Nullable Double allocatesMoreBytes) {

    /** What an interval says about {@code --fail-unless-within}, from best to worst. */
    enum Answer {
        CLEARED,
        UNDECIDED,
        TOO_SLOW
    }

    double threshold() {
        return thresholdPercent / 100;
    }

    /** Whether there is a limit to B's time. That then decides when a row stops. */
    boolean limitsTime() {
        return withinPercent != null;
    }

    double leastSpeed() {
        return 1 / (1 + requireNonNull(withinPercent) / 100);
    }

    Answer answer(Estimate speed) {
        if (speed.low() >= leastSpeed()) {
            return Answer.CLEARED;
        }
        return speed.high() < leastSpeed() ? Answer.TOO_SLOW : Answer.UNDECIDED;
    }

    /** The worst answer for any ratio that the row must pass by. */
    Answer answer(Row row) {
        return speeds(row).map(this::answer).max(Comparator.naturalOrder()).orElseThrow();
    }

    /** Its speed, and for a JMH jar that mostly computes its speed by CPU time. */
    private static Stream<Estimate> speeds(Row row) {
        return Stream.concat(
                Stream.of(requireNonNull(row.speedup()).ratio()),
                Stream.ofNullable(row.intervals().get(CompareMetric.CPU_SPEEDUP.key())));
    }

    /** What no row may do; nothing where there is no gate. */
    public List<String> demands() {
        List<String> demands = new ArrayList<>();
        if (withinPercent != null) {
            demands.add(needsOver() + " more time");
        }
        if (failIfSlower) {
            demands.add("is shown to be slower");
        }
        if (largerPercent != null) {
            demands.add(writesOver());
        }
        if (allocatesMoreBytes != null) {
            demands.add("allocates over " + NumberText.bytes(allocatesMoreBytes) + " more for an operation");
        }
        return demands;
    }

    private String needsOver() {
        return "needs over " + NumberText.plain(requireNonNull(withinPercent)) + "%";
    }

    private String writesOver() {
        return "writes over " + NumberText.plain(requireNonNull(largerPercent)) + "% more bytes";
    }

    public boolean pass(Run run) {
        return demands().isEmpty()
                || (!run.rows().isEmpty()
                        && run.unavailable().isEmpty()
                        && run.rows().stream().allMatch(row -> objections(row).isEmpty()));
    }

    /** Why a row fails, as sentences without their subject. */
    List<String> objections(Row row) {
        if (row.verdict() == Verdict.NEW) {
            return List.of();
        }
        if (row.speedup() == null || !row.wasCompared()) {
            return List.of("has no time.");
        }
        List<String> found = new ArrayList<>();
        objectionToTime(row, row.speedup().ratio()).ifPresent(found::add);
        double added = VerdictRow.addedAllocation(row);
        // The methods of a group are counted in its total.
        if (allocatesMoreBytes != null && !row.op().contains(JarBenchmark.OF_GROUP) && !(added <= allocatesMoreBytes)) {
            found.add(
                    Double.isNaN(added)
                            ? "has no allocation for --fail-if-allocates-more to check."
                            : "allocates " + NumberText.bytes(added) + " more for an operation in B.");
        }
        double growth = row.metric(CompareMetric.SIZE_CHANGE_PERCENT);
        if (largerPercent != null && !(growth <= largerPercent)) {
            found.add(Double.isNaN(growth) ? "has no size for --fail-if-larger to check." : writesOver() + " in B.");
        }
        return found;
    }

    private Optional<String> objectionToTime(Row row, Estimate speed) {
        if ((limitsTime() || failIfSlower) && Double.isNaN(speed.low())) {
            return Optional.of("is not cleared, since " + VerdictRow.remedy(row));
        }
        if (limitsTime() && answer(row) == Answer.UNDECIDED) {
            String end = row.metric(CompareMetric.MORE_SECONDS_TO_SETTLE) > 0 ? ": " + VerdictRow.remedy(row) : ".";
            return Optional.of("is not cleared, since its rounds did not decide it in the time allowed" + end);
        }
        if (limitsTime() && answer(row) == Answer.TOO_SLOW) {
            return Optional.of(
                    needsOver() + (answer(speed) == Answer.TOO_SLOW ? " more" : " more CPU") + " time in B.");
        }
        boolean isSlower = row.verdict() == Verdict.SLOWER
                || speeds(row).skip(1).anyMatch(cpu -> Verdict.of(cpu, threshold()) == Verdict.SLOWER);
        return failIfSlower && isSlower ? Optional.of("is slower in B.") : Optional.empty();
    }
}
