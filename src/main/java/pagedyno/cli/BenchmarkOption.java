package pagedyno.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import picocli.CommandLine.Option;

/** Which benchmarks of a JMH jar are taken. */
final class BenchmarkOption {
    @Option(
            names = "--benchmark",
            paramLabel = "REGEX",
            description = "For a JMH jar: the benchmarks whose names hold this, as in JMH; repeatable.")
    List<Pattern> patterns = new ArrayList<>();
}
