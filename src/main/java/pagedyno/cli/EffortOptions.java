package pagedyno.cli;

import org.jspecify.annotations.Nullable;
import pagedyno.harness.result.Failure;
import pagedyno.harness.run.Effort;
import picocli.CommandLine.Option;

/** How long to measure. */
final class EffortOptions {
    @Option(names = "--quick", description = "Fewer rows, and less time for each.")
    boolean quick;

    @Option(names = "--thorough", description = "More rounds, and every row.")
    boolean thorough;

    @Option(names = "--sizes-only", description = "Check the outputs and count their bytes, but time nothing.")
    boolean sizesOnly;

    @Option(names = "--rounds", paramLabel = "N", description = "Exactly this many rounds, at least 2.")
    @Nullable
    Integer rounds;

    Effort effort() {
        if (quick && thorough) {
            throw Failure.usage("--quick and --thorough exclude each other");
        }
        if (rounds != null && (rounds < 2 || rounds > 1000)) {
            throw Failure.usage("--rounds takes 2 to 1000: an interval needs two");
        }
        return sizesOnly ? Effort.SIZES_ONLY : quick ? Effort.QUICK : thorough ? Effort.THOROUGH : Effort.DEFAULT;
    }

    /** 0 leaves it to the effort. */
    int fixedRounds() {
        return rounds == null ? 0 : rounds;
    }
}
