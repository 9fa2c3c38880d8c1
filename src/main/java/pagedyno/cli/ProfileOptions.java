package pagedyno.cli;

import java.nio.file.Path;
import java.util.Optional;
import pagedyno.bench.Effort;
import pagedyno.bench.Profiles;
import pagedyno.result.Failure;
import picocli.CommandLine.Option;

/** Whether and where to write flame graphs. */
final class ProfileOptions {
    @Option(names = "--profile", description = "Also write a flame graph for each timed row.")
    boolean wanted;

    @Option(names = "--profile-dir", paramLabel = "DIR", description = "Where flame graphs go. Default: profiles.")
    Path folder = Path.of("profiles");

    Optional<Profiles> open(Effort effort) {
        if (wanted && effort == Effort.SIZES_ONLY) {
            throw Failure.usage("--profile needs timing, which --sizes-only leaves out");
        }
        return wanted ? Optional.of(new Profiles(folder)) : Optional.empty();
    }
}
