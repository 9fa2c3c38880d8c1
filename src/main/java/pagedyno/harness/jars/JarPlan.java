package pagedyno.harness.jars;

import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.host.Progress;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.NumberText;

/** The rows of a run on jars, the benchmarks that will run, and the time that one fork on each side of each needs. */
public record JarPlan(List<Case> rows, List<JarBenchmark> benchmarks, double seconds) {
    /** What starting a fork takes. */
    public static final double START_SECONDS = 1;

    private static final long USUAL_LIMIT_SECONDS = 1800;

    public void list(PrintStream out, Progress progress) {
        rows.forEach(row -> out.println(JarRows.label(row, rows)));
        progress.say(sentence());
    }

    private String sentence() {
        return NumberText.count(rows.size(), "row") + ", which " + (rows.size() == 1 ? "needs" : "need") + " at least "
                + words(seconds);
    }

    /** Prints the plan, or refuses one that does not fit. Of one benchmark whose times we chose, the user can leave out nothing. */
    public void announce(@Nullable Integer maxSeconds, Progress progress) {
        if (seconds <= (maxSeconds == null ? USUAL_LIMIT_SECONDS : maxSeconds)) {
            progress.say(sentence());
        } else if (maxSeconds != null
                && benchmarks.size() == 1
                && benchmarks.getFirst().ourPhases() == 2) {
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
        if (time.toMinutes() < 2) {
            return time.toSeconds() + " s";
        }
        return time.toHours() < 2 ? time.toMinutes() + " minutes" : time.toHours() + " hours";
    }
}
