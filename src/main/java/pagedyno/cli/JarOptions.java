package pagedyno.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.jars.JarRows;
import pagedyno.harness.jars.JarSide;
import pagedyno.harness.jars.JmhJar;
import pagedyno.harness.jars.Phases;
import pagedyno.harness.result.Failure;
import picocli.CommandLine.Option;

/** Which benchmarks of a JMH jar are taken, and for how long. */
final class JarOptions {
    private static final int LONGEST_SECONDS = 86_400;

    @Option(
            names = "--benchmark",
            paramLabel = "REGEX",
            description = "For a JMH jar: the benchmarks whose names hold this, as in JMH; repeatable.")
    List<Pattern> include = new ArrayList<>();

    @Option(
            names = "--exclude",
            paramLabel = "REGEX",
            description = "For a JMH jar: leave these benchmarks out; repeatable.")
    List<Pattern> exclude = new ArrayList<>();

    @Option(
            names = "--list",
            description = "For a JMH jar: print the rows and the least time that they need, and run nothing.")
    boolean lists;

    @Option(names = "--warmup", paramLabel = "SECONDS", description = "For a JMH jar: replace the declared warm-up.")
    @Nullable
    Double warmup;

    @Option(
            names = "--measure",
            paramLabel = "SECONDS",
            description = "For a JMH jar: replace the declared measurement.")
    @Nullable
    Double measure;

    boolean anyIsGiven() {
        return !include.isEmpty() || !exclude.isEmpty() || lists || warmup != null || measure != null;
    }

    private Phases phases() {
        if ((warmup != null && !(warmup >= 0 && warmup <= LONGEST_SECONDS))
                || (measure != null && !(measure >= 0.01 && measure <= LONGEST_SECONDS))) {
            throw Failure.usage("--warmup takes seconds from 0, and --measure from 0.01, up to a day");
        }
        return new Phases(warmup, measure);
    }

    List<JarSide> sides(List<JmhJar> jars, Map<String, List<String>> params) {
        return new JarRows(include, exclude, params, phases()).of(jars);
    }
}
