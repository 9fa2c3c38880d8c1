package pagedyno.harness.jars;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.host.Progress;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.NumberText;

/**
 * The rows of a run on jars, and the time that it needs at least: that of one fork on each side of each benchmark.
 *
 * @param cannotShrink whether it is one benchmark whose times we chose, so that the user has nothing to leave out
 */
public record JarPlan(List<Case> rows, double seconds, boolean cannotShrink) {
    /** What starting a fork takes. */
    public static final double START_SECONDS = 1;

    private static final long USUAL_LIMIT_SECONDS = 1800;

    /** The benchmarks are those that will run. */
    public static JarPlan of(List<Case> rows, double seconds, List<JarBenchmark> benchmarks, Phases phases) {
        return new JarPlan(
                rows,
                seconds,
                benchmarks.size() == 1 && phases.areOurs(benchmarks.getFirst().declared()));
    }

    public List<String> lines() {
        return rows.stream().map(row -> JarRows.label(row, rows)).toList();
    }

    public String sentence() {
        return NumberText.count(rows.size(), "row") + ", which " + (rows.size() == 1 ? "needs" : "need") + " at least "
                + words(seconds);
    }

    /** Prints the plan, or refuses one that does not fit. */
    public void announce(@Nullable Integer maxSeconds, Progress progress) {
        if (seconds <= (maxSeconds == null ? USUAL_LIMIT_SECONDS : maxSeconds)) {
            progress.say(sentence());
        } else if (maxSeconds != null && cannotShrink) {
            progress.say(sentence() + "; it gets one round, though that is longer than --max-seconds");
        } else {
            throw Failure.usage(sentence() + ", more than "
                    + (maxSeconds == null ? words(USUAL_LIMIT_SECONDS) : "--max-seconds " + maxSeconds)
                    + ". Choose fewer with --benchmark, --exclude or --param (--list shows them), shorten them with"
                    + " --warmup and --measure, or allow the time with --max-seconds");
        }
    }

    private static String words(double seconds) {
        Duration time = Duration.ofSeconds((long) Math.ceil(seconds));
        return time.toMinutes() < 2
                ? time.toSeconds() + " s"
                : time.toHours() < 2 ? time.toMinutes() + " minutes" : time.toHours() + " hours";
    }
}
