package pagedyno.cli;

import java.nio.file.Path;
import java.util.Optional;
import pagedyno.harness.Effort;
import pagedyno.harness.profile.Profiles;
import pagedyno.host.Progress;
import pagedyno.result.Failure;
import picocli.CommandLine.Option;

/** Whether and where to write flame graphs. */
final class ProfileOptions {
    @Option(
            names = "--profile",
            description = "Also write a flame graph for each timed row, and print its hottest lines.")
    boolean graphs;

    @Option(names = "--asm", description = "As --profile, with the hot loops' machine code beside each graph.")
    boolean assembly;

    @Option(names = "--profile-dir", paramLabel = "DIR", description = "Where flame graphs go. Default: profiles.")
    Path folder = Path.of("profiles");

    boolean isWanted() {
        return graphs || assembly;
    }

    Optional<Profiles> open(Effort effort, Progress progress) {
        if (isWanted() && effort == Effort.SIZES_ONLY) {
            throw Failure.usage("--profile needs timing, which --sizes-only leaves out");
        }
        return isWanted() ? Optional.of(new Profiles(folder, assembly, progress)) : Optional.empty();
    }
}
